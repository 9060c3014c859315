import { contactMarks } from "../stage/contact.js";
import { boundsOf, figure, projected } from "../stage/figure.js";
import { Stage } from "../stage/stage.js";
import { standingOf } from "./findings.js";

const KEY = {
  unknown: "not checked",
  area: "crowd, or on one",
  faint: "not listed",
  chosen: "selected",
  partner: "its partner",
  region: "shared area",
  mark: "contact",
};
/** The style of each status, for the shown file and the compared one. */
const STYLES_BY_SIDE = [
  { unpaired: "shape", paired: "hit", ignored: "area", unknown: "unknown" },
  { unpaired: "second", paired: "secondHit", ignored: "area", unknown: "unknown" },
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
  #project;
  /** The records that the table lists; undefined while it lists pairs. */
  #listed;
  /** The group on the stage, "" for all of them; and the records that are not faded, undefined for all. */
  #drawn = { group: "" };

  constructor(view, filter, onSelect) {
    this.#element = view.querySelector(".stage");
    this.#stage = new Stage(view, KEY, { onSelect });
    this.#filter = filter;
  }

  show(findings, listed, selected) {
    this.#records = findings.records;
    this.#project = findings.coordinates.project;
    this.#listed = listed && new Set(listed);
    this.#stage.meanings = { ...meaningsOf(findings), ...KEY };
    this.#draw(this.#scopeOf(selected));
  }

  /** Outlines records and their partners, with the contact of a pair if there is one. */
  highlight(selected, partners = [], contact = undefined) {
    const only = selected.length === 1 ? selected[0] : undefined;
    const [before, scope] = [this.#drawn, this.#scopeOf(only)];
    if (scope.group !== before.group || scope.listed !== before.listed) this.#draw(scope);
    if (scope.group !== before.group && !only) this.fit();
    const marks = [...outlined(partners, "partner"), ...outlined(selected, "chosen")];
    if (contact) marks.push(...this.#placed([...regionOf(contact), ...contactMarks(contact)]));
    this.#stage.mark(marks, { dimScene: selected.length > 0 });
  }

  fit() {
    this.#stage.frame();
  }

  /** Frames the area that a contact's shapes share or, without one, the records. */
  zoomTo(records, contact = {}) {
    const shared = this.#placed(regionOf(contact));
    this.#stage.frame(boundsOf(shared.length > 0 ? shared : records.map(({ outline }) => outline)), SELECTION_SHARE);
    this.#element.scrollIntoView({ block: "nearest" });
  }

  set yUp(up) {
    this.#stage.yUp = up;
  }

  #placed(figures) {
    return figures.map((each) => projected(each, this.#project));
  }

  /** A selected shape is shown with all its neighbours, which may tell why it has no partner. */
  #scopeOf(record) {
    return { group: record?.group ?? this.#filter.group, listed: record ? undefined : this.#listed };
  }

  #draw({ group, listed }) {
    const { layer } = this.#filter;
    const records = this.#records.filter((record) => !group || record.group === group);
    const isListed = (record) => (!layer || record.layer === layer) && (listed?.has(record) ?? true);
    this.#drawn = { group, listed };
    this.#stage.show(records.map((record) => (isListed(record) ? figureOf(record) : faded(record))));
  }
}

function meaningsOf({ files, isMatch }) {
  if (files.length < 2) return { shape: "clear", hit: "in a pair" };
  const [unpaired, paired] = isMatch ? ["unmatched", "matched"] : ["clear", "in a pair"];
  const [first, second] = files;
  return {
    shape: `${first}, ${unpaired}`,
    hit: `${first}, ${paired}`,
    second: `${second}, ${unpaired}`,
    secondHit: `${second}, ${paired}`,
  };
}

function figureOf(record) {
  const { outline, name, layer, side, status } = record;
  const title = [record.title, layer, standingOf(record)].filter(Boolean).join(" · ");
  return { ...outline, style: STYLES_BY_SIDE[side][status], label: name, title, item: record };
}

const regionOf = ({ region, area }) => (region && area > 0 ? [figure(region, "region")] : []);

const faded = ({ outline }) => ({ ...outline, style: "faint" });

const outlined = (records, style) =>
  records.slice(0, MAX_OUTLINED).map(({ outline, name }) => ({ ...outline, style, label: name }));
