import { controlsOf } from "../common/dom.js";
import { Details } from "./details.js";
import { Filter } from "./filter.js";
import { findingsOf, haveSameShapes, partnerOf } from "./findings.js";
import { PairTable } from "./pair-table.js";
import { Picture } from "./picture.js";
import { contactOf } from "./requests.js";

/** Browses findings. It keeps the picture, the table and the details in step with the filter and the selection. */
export class Explorer {
  #view;
  #picture;
  #table;
  #details;
  #filter;
  #findings = findingsOf();
  /** The options under which the pairs were found. */
  #options;
  /** The selected record and the selected pair; either may be undefined. */
  #record;
  #pair;

  constructor(view) {
    const controls = controlsOf(view);
    const onPair = (pair) => this.#choosePair(pair);
    this.#view = view;
    this.#filter = new Filter(controls, (changed) => this.#narrow(changed));
    this.#picture = new Picture(view, this.#filter, (record) => this.#chooseShape(record));
    this.#table = new PairTable(view.querySelector(".pairs"), onPair);
    this.#details = new Details(view.querySelector(".details"), { onPair, onShape: (record) => this.#goTo(record) });
    controls.search.addEventListener("keydown", ({ key }) => key === "Enter" && this.#goTo(this.#matches()[0]));
    controls.deselect.addEventListener("click", () => {
      controls.search.value = "";
      this.#chooseShape(undefined);
    });
    controls.yUp.addEventListener("change", () => (this.yUp = controls.yUp.checked));
  }

  /** Forgets all that belongs to the last files. */
  clear() {
    this.#filter.clear();
    this.show(findingsOf());
  }

  /** Under new options the same shapes keep the camera and the selected shape. */
  show(findings, options) {
    const isSameScene = haveSameShapes(this.#findings, findings);
    const kept = isSameScene ? findings.records[this.#findings.records.indexOf(this.#record)] : undefined;
    this.#findings = findings;
    this.#options = options;
    this.#view.classList.toggle("loaded", findings.records.length > 0);
    this.#filter.offer(findings);
    this.#table.prepare(findings.pairs);
    this.#picture.show(findings, kept);
    if (!isSameScene) this.#picture.fit();
    this.#chooseShape(kept);
  }

  set yUp(up) {
    controlsOf(this.#view).yUp.checked = up;
    this.#picture.yUp = up;
  }

  #narrow(changed) {
    if (changed !== "search") this.#picture.show(this.#findings);
    if (changed === "group") this.#picture.fit();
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
    this.#picture.zoomTo([record]);
  }

  #chooseShape(record) {
    this.#record = record;
    this.#pair = undefined;
    this.#table.choose(undefined);
    if (record) this.#showPartners(record);
    else this.#showFiltered();
  }

  #showPartners(record) {
    const partners = record.pairs.map((pair) => partnerOf(record, pair));
    this.#table.show(record.pairs);
    this.#details.showShape(record);
    this.#picture.highlight([record], partners);
  }

  #showFiltered() {
    const { test, text } = this.#filter;
    const matches = text ? this.#matches() : [];
    this.#table.show(this.#findings.pairs.filter(({ first, second }) => test(first) || test(second)));
    if (text) this.#details.showMatches(matches);
    else this.#details.hide();
    this.#picture.highlight(matches);
  }

  async #choosePair(pair) {
    const own = pair.second === this.#record ? pair.second : pair.first;
    const other = partnerOf(own, pair);
    this.#pair = pair;
    this.#table.choose(pair);
    this.#details.showPair(pair);
    this.#picture.highlight([own], [other]);
    this.#picture.zoomTo([own, other]);
    const contact = await contactOf(pair.first.shape, pair.second.shape, this.#options);
    if (pair !== this.#pair || !contact) return;
    this.#details.showPair(pair, contact);
    this.#picture.highlight([own], [other], contact);
  }
}
