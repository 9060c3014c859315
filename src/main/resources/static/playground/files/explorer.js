import { controlsOf, option } from "../common/dom.js";
import { number } from "../common/format.js";
import { Details } from "./details.js";
import { Filter } from "./filter.js";
import { findingsOf, haveSameShapes, partnerOf } from "./findings.js";
import { listingsOf } from "./listings.js";
import { Picture } from "./picture.js";
import { contactOf } from "./requests.js";
import { Table } from "./table.js";

/** Browses findings. It keeps the picture, the table and the details in step with the filter and the selection. */
export class Explorer {
  #view;
  #picture;
  #table;
  #details;
  #filter;
  #findings = findingsOf();
  #listings = [];
  /** The key of the listing that the user chose, which holds whenever there is such a listing. */
  #wanted;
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
    this.#table = new Table(view.querySelector(".listing"), (row) =>
      this.#listsPairs ? onPair(row) : this.#goTo(row),
    );
    this.#details = new Details(view.querySelector(".details"), { onPair, onShape: (record) => this.#goTo(record) });
    controls.search.addEventListener("keydown", ({ key }) => key === "Enter" && this.#goTo(this.#matches()[0]));
    controls.deselect.addEventListener("click", () => {
      controls.search.value = "";
      this.#narrow("search");
    });
    controls.list.addEventListener("change", () => this.list(controls.list.value));
    controls.yUp.addEventListener("change", () => (this.yUp = controls.yUp.checked));
  }

  /** Forgets all that belongs to the last files. */
  clear() {
    this.#filter.clear();
    this.#wanted = undefined;
    this.show(findingsOf());
  }

  /** Under new options the same shapes keep the camera and the selected shape. */
  show(findings, options) {
    const isSameScene = haveSameShapes(this.#findings, findings);
    const kept = isSameScene ? findings.records[this.#findings.records.indexOf(this.#record)] : undefined;
    if (findings.coordinates.isLonLat && !isSameScene) this.yUp = true;
    this.#findings = findings;
    this.#details.units = findings.coordinates.units;
    this.#options = options;
    this.#view.classList.toggle("loaded", findings.records.length > 0);
    this.#filter.offer(findings);
    this.#listings = listingsOf(findings);
    this.#open(kept);
    if (!isSameScene) this.#picture.fit();
  }

  get listings() {
    return this.#listings;
  }

  /** Puts the listing with this key in the table. */
  list(key) {
    this.#wanted = key;
    this.#open(undefined);
    this.#picture.fit();
  }

  set yUp(up) {
    controlsOf(this.#view).yUp.checked = up;
    this.#picture.yUp = up;
  }

  get #listing() {
    return this.#listings.find(({ key }) => key === this.#wanted) ?? this.#listings[0];
  }

  get #listsPairs() {
    return this.#listing.key === "pairs";
  }

  #open(record) {
    const { list } = controlsOf(this.#view);
    list.replaceChildren(
      ...this.#listings.map(({ key, title, rows }) => option(key, `${title} (${number(rows.length)})`)),
    );
    list.value = this.#listing.key;
    this.#table.prepare(this.#listing);
    this.#draw(record);
    this.#fillTable();
    this.#chooseShape(record);
  }

  #draw(record) {
    this.#picture.show(this.#findings, this.#listsPairs ? undefined : this.#listing.rows, record);
  }

  #fillTable() {
    const { test } = this.#filter;
    this.#table.show(
      this.#listing.rows.filter(this.#listsPairs ? ({ first, second }) => test(first) || test(second) : test),
    );
  }

  #narrow(changed) {
    if (changed !== "search") this.#draw();
    if (changed === "group") this.#picture.fit();
    this.#fillTable();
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

  /** A table of pairs narrows to the selected shape's own, and a table of shapes marks its row. */
  #chooseShape(record) {
    if (this.#listsPairs && record) this.#table.show(record.pairs);
    else if (this.#listsPairs && this.#record) this.#fillTable();
    this.#record = record;
    this.#pair = undefined;
    this.#table.choose(record);
    if (record) this.#showPartners(record);
    else this.#showFiltered();
  }

  #showPartners(record) {
    const partners = record.pairs.map((pair) => partnerOf(record, pair));
    this.#details.showShape(record);
    this.#picture.highlight([record], partners);
  }

  #showFiltered() {
    const { text } = this.#filter;
    const matches = text ? this.#matches() : [];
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
    const contact = await contactOf(pair.first.shape, pair.second.shape, this.#options);
    if (pair !== this.#pair) return;
    this.#picture.zoomTo([own, other], contact);
    this.#details.showPair(pair, contact);
    this.#picture.highlight([own], [other], contact);
  }
}
