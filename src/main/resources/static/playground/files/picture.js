import { counted } from "../common/format.js";
import { contactMarks } from "../stage/contact.js";
import { boundsOf, figure } from "../stage/figure.js";
import { Stage } from "../stage/stage.js";

const KEY = {
  faint: "other layers",
  chosen: "selected",
  partner: "its partner",
  region: "shared area",
  mark: "contact",
};
const ONE_FILE = { shape: "clear", hit: "in a pair" };
const TWO_FILES = {
  shape: "shown file",
  hit: "shown file, in a pair",
  second: "compared file",
  secondHit: "compared file, in a pair",
};
const STYLES_BY_SIDE = [
  { clear: "shape", paired: "hit" },
  { clear: "second", paired: "secondHit" },
];
/** How much of the stage a selection takes up, so that its surroundings show. */
const SELECTION_SHARE = 0.6;
/** The most shapes that are outlined at once, since marks are painted anew on every hover. */
const MAX_OUTLINED = 1000;

/** Findings on a stage. Groups never meet, so a selected shape is shown among its own group alone. */
export class Picture {
  #element;
  #stage;
  #filter;
  #records = [];
  /** The group on the stage; "" for all of them. */
  #group = "";

  constructor(view, filter, onSelect) {
    this.#element = view.querySelector(".stage");
    this.#stage = new Stage(view, KEY, { onSelect });
    this.#filter = filter;
  }

  show({ records, hasTwoFiles }, selected) {
    this.#records = records;
    this.#stage.meanings = { ...(hasTwoFiles ? TWO_FILES : ONE_FILE), ...KEY };
    this.#draw(this.#groupFor(selected));
  }

  /** Outlines records and their partners, with the contact of a pair if there is one. */
  highlight(selected, partners = [], contact = undefined) {
    const only = selected.length === 1 ? selected[0] : undefined;
    if (this.#groupFor(only) !== this.#group) {
      this.#draw(this.#groupFor(only));
      if (!only) this.fit();
    }
    const marks = [...outlined(partners, "partner"), ...outlined(selected, "chosen")];
    if (contact?.region && contact.area > 0) marks.push(figure(contact.region, "region"));
    if (contact) marks.push(...contactMarks(contact));
    this.#stage.mark(marks, { dimScene: selected.length > 0 });
  }

  fit() {
    this.#stage.frame();
  }

  zoomTo(records) {
    this.#stage.frame(boundsOf(records.map(({ outline }) => outline)), SELECTION_SHARE);
    this.#element.scrollIntoView({ block: "nearest" });
  }

  set yUp(up) {
    this.#stage.yUp = up;
  }

  #groupFor(record) {
    return record?.shape.group ?? this.#filter.group;
  }

  #draw(group) {
    const { layer } = this.#filter;
    const records = this.#records.filter(({ shape }) => !group || shape.group === group);
    this.#group = group;
    this.#stage.show(
      records.map((record) => (!layer || record.shape.layer === layer ? figureOf(record) : faded(record))),
    );
  }
}

function figureOf(record) {
  const { outline, name, shape, side, pairs } = record;
  const style = STYLES_BY_SIDE[side][pairs.length > 0 ? "paired" : "clear"];
  const title = [name, shape.layer, counted(pairs.length, "partner")].filter(Boolean).join(" · ");
  return { ...outline, style, label: name, title, item: record };
}

const faded = ({ outline }) => ({ ...outline, style: "faint" });

const outlined = (records, style) =>
  records.slice(0, MAX_OUTLINED).map(({ outline, name }) => ({ ...outline, style, label: name }));
