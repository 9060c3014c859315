import { answerTo, Refusal } from "../api/client.js";
import { controlsOf } from "../common/dom.js";
import { counted } from "../common/format.js";
import { contactMarks } from "../stage/contact.js";
import { boundsOf, figure } from "../stage/figure.js";
import { Stage } from "../stage/stage.js";
import { Details } from "./details.js";
import { Filter } from "./filter.js";
import { findingsOf, partnerOf } from "./findings.js";
import { PairTable } from "./pair-table.js";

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
  ["shape", "hit"],
  ["second", "secondHit"],
];
const CONTACT_FIELDS = ["relation", "distance", "depth", "normal", "pointA", "pointB", "area", "iou", "region"];
/** How much of the stage a selection takes up, so that its surroundings show. */
const SELECTION_SHARE = 0.6;
/** The most shapes that are outlined at once, since marks are painted anew on every hover. */
const MAX_OUTLINED = 1000;

/** Browses findings. It keeps the stage, the table and the details in step with the filter and the selection. */
export class Explorer {
  #view;
  #stage;
  #table;
  #details;
  #filter;
  #findings = findingsOf();
  /** The options under which the pairs were found. */
  #options;
  /** The selected record and the selected pair; either may be undefined. */
  #record;
  #pair;
  /** The group on the stage, since groups are separate pictures; "" for all of them. */
  #group = "";

  constructor(view) {
    const controls = controlsOf(view);
    const onPair = (pair) => this.#choosePair(pair);
    this.#view = view;
    this.#stage = new Stage(view, KEY, { onSelect: (record) => this.#chooseShape(record) });
    this.#table = new PairTable(view.querySelector(".pairs"), onPair);
    this.#details = new Details(view.querySelector(".details"), { onPair, onShape: (record) => this.#goTo(record) });
    this.#filter = new Filter(controls, (changed) => this.#narrow(changed));
    controls.search.addEventListener("keydown", ({ key }) => key === "Enter" && this.#goTo(this.#matches()[0]));
    controls.deselect.addEventListener("click", () => {
      controls.search.value = "";
      this.#chooseShape(undefined);
    });
    controls.yUp.addEventListener("change", () => (this.#stage.yUp = controls.yUp.checked));
  }

  /** Forgets all that belongs to the last files. */
  clear() {
    this.#filter.clear();
    this.show(findingsOf());
  }

  /** Under new options the same shapes keep the camera and the selected shape. */
  show(findings, options) {
    const [before, { records, pairs, hasTwoFiles }] = [this.#findings.records, findings];
    const isSameScene =
      String(Object.values(boundsOfRecords(before))) === String(Object.values(boundsOfRecords(records)));
    const kept = isSameScene && before.length === records.length ? records[before.indexOf(this.#record)] : undefined;
    [this.#findings, this.#options, this.#record] = [findings, options, kept];
    this.#view.classList.toggle("loaded", records.length > 0);
    this.#stage.meanings = { ...(hasTwoFiles ? TWO_FILES : ONE_FILE), ...KEY };
    this.#filter.offer(findings);
    this.#table.prepare(pairs);
    this.#drawScene(this.#groupFor(kept));
    if (!isSameScene) this.#stage.frame();
    this.#chooseShape(kept);
  }

  set yUp(up) {
    controlsOf(this.#view).yUp.checked = this.#stage.yUp = up;
  }

  #narrow(changed) {
    if (changed !== "search") this.#drawScene(this.#filter.group);
    if (changed === "group") this.#stage.frame();
    this.#chooseShape(undefined);
  }

  /** The records that the filter lets through, with exact names first. */
  #matches() {
    const { text, test } = this.#filter;
    const isExact = ({ name }) => name.toLowerCase() === text;
    return this.#findings.records.filter(test).sort((a, b) => isExact(b) - isExact(a));
  }

  #goTo(record) {
    if (!record) return;
    this.#chooseShape(record);
    this.#frame([record]);
  }

  #chooseShape(record) {
    [this.#record, this.#pair] = [record, undefined];
    const { test, text } = this.#filter;
    this.#table.choose(undefined);
    this.#table.show(
      record ? record.pairs : this.#findings.pairs.filter(({ first, second }) => test(first) || test(second)),
    );
    if (record) {
      this.#details.showShape(record);
      this.#highlight(
        [record],
        record.pairs.map((pair) => partnerOf(record, pair)),
      );
    } else if (text) {
      const matches = this.#matches();
      this.#details.showMatches(matches);
      this.#highlight(matches, []);
    } else {
      this.#details.hide();
      this.#highlight([], []);
    }
  }

  async #choosePair(pair) {
    const { first, second } = pair;
    const [own, other] = second === this.#record ? [second, first] : [first, second];
    this.#pair = pair;
    this.#table.choose(pair);
    this.#details.showPair(pair);
    this.#highlight([own], [other]);
    this.#frame([own, other]);
    const contact = await contactOf(pair, this.#options);
    if (pair !== this.#pair || !contact) return;
    this.#details.showPair(pair, contact);
    this.#highlight(
      [own],
      [other],
      [...(contact.region ? [figure(contact.region, "region")] : []), ...contactMarks(contact)],
    );
  }

  #groupFor(record) {
    return record?.shape.group ?? this.#filter.group;
  }

  #highlight(selected, partners, marks = []) {
    const group = this.#groupFor(selected.length === 1 ? selected[0] : undefined);
    if (group !== this.#group) {
      this.#drawScene(group);
      if (selected.length !== 1) this.#stage.frame();
    }
    const styled =
      (style) =>
      ({ outline, name }) => ({ ...outline, style, label: name });
    const outlined = selected.slice(0, MAX_OUTLINED).map(styled("chosen"));
    this.#stage.mark([...partners.slice(0, MAX_OUTLINED).map(styled("partner")), ...outlined, ...marks], {
      dimScene: selected.length > 0,
    });
  }

  #frame(records) {
    this.#stage.frame(boundsOfRecords(records), SELECTION_SHARE);
    this.#view.querySelector(".stage").scrollIntoView({ block: "nearest" });
  }

  #drawScene(group) {
    const { layer } = this.#filter;
    const figureOf = (record) =>
      layer && record.shape.layer !== layer
        ? { ...record.outline, style: "faint" }
        : {
            ...record.outline,
            style: STYLES_BY_SIDE[record.side][Math.sign(record.pairs.length)],
            label: record.name,
            title: titleOf(record),
            item: record,
          };
    this.#group = group;
    this.#stage.show(this.#findings.records.filter(({ shape }) => !group || shape.group === group).map(figureOf));
  }
}

const boundsOfRecords = (records) => boundsOf(records.map(({ outline }) => outline));

const titleOf = ({ name, shape, pairs }) =>
  [name, shape.layer, counted(pairs.length, "partner")].filter(Boolean).join(" · ");

/** The pair's contact and shared region, which are too costly to ask for with every pair. Undefined if it is refused. */
async function contactOf({ first, second }, { clearance, touching, tolerance }) {
  const json = {
    shapes: [first.shape],
    against: [second.shape],
    fields: CONTACT_FIELDS,
    clearance,
    touching,
    tolerance,
  };
  try {
    return (await answerTo({ route: "v1/pairs", json })).pairs[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}
