import { button, html, listFacts } from "../common/dom.js";
import { counted, number, quantity } from "../common/format.js";
import { contactFacts } from "../stage/contact.js";
import { partnerOf, standingOf } from "./findings.js";

const MAX_CHOICES = 50;
const MAX_VALUE_CHARACTERS = 120;
const SUMMARIES = {
  unknown: "It has not been checked.",
  unpaired: "It is in no pair.",
  ignored: "The match ignores crowds, and what lies on them.",
};

/** The panel beside the stage that describes the selected shape or pair, or lists the shapes that a search finds. */
export class Details {
  /** Those of lengths and areas, where they are known. */
  units = {};
  #element;
  #onShape;
  #onPair;

  constructor(element, { onShape, onPair }) {
    this.#element = element;
    this.#onShape = onShape;
    this.#onPair = onPair;
  }

  hide() {
    this.#element.hidden = true;
  }

  showMatches(records) {
    this.#show(`${counted(records.length, "shape")} found`, "", records, (record) => this.#shapeChoice(record), []);
  }

  showShape(record) {
    const { shape, index, layer, group, attributes, pairs, status } = record;
    const { type, id, score } = shape;
    const facts = [...Object.entries({ "position in the file": index, type, id, layer, group, score }), ...attributes];
    const choiceOf = (pair) =>
      choice(partnerOf(record, pair).title, measureOf(pair, this.units), () => this.#onPair(pair));
    const largestFirst = pairs.toSorted((a, b) => b.area - a.area || a.distance - b.distance);
    this.#show(
      record.title,
      SUMMARIES[status] ?? `${counted(pairs.length, "partner")}:`,
      largestFirst,
      choiceOf,
      facts.filter(([, value]) => value !== undefined).map(asText),
    );
  }

  /** `contact` is left out while it is on its way. */
  showPair({ first, second }, contact) {
    const facts = contact ? contactFacts(contact, this.units) : [];
    this.#show(`${first.title} and ${second.title}`, "", [first, second], (record) => this.#shapeChoice(record), facts);
  }

  #shapeChoice(record) {
    return choice(record.title, standingOf(record), () => this.#onShape(record));
  }

  #show(title, summary, items, choiceOf, facts) {
    const part = (selector) => this.#element.querySelector(selector);
    const hadFocus = part(".choices").contains(document.activeElement);
    const more =
      items.length > MAX_CHOICES ? [html("small", {}, `and ${number(items.length - MAX_CHOICES)} more`)] : [];
    this.#element.hidden = false;
    part("h2").textContent = title;
    part("p").textContent = summary;
    part(".choices").replaceChildren(...items.slice(0, MAX_CHOICES).map(choiceOf), ...more);
    listFacts(part("dl"), facts);
    if (hadFocus) part("h2").focus({ preventScroll: true });
  }
}

const choice = (name, note, onClick) => button({}, onClick, html("span", {}, name), html("small", {}, note));

const measureOf = ({ area, distance }, units) =>
  distance > 0 ? `${quantity(distance, units.length)} away` : `area ${quantity(area, units.area)}`;

function asText([name, value]) {
  const text = String(value);
  return [name, text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, MAX_VALUE_CHARACTERS)}…` : text];
}
