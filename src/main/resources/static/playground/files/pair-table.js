import { button, controlsOf, html } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { downloadCsv } from "./csv.js";

const PAGE_ROWS = 100;
const collator = new Intl.Collator("en", { numeric: true });

/** `key` is the column's header in the CSV. A column in which no pair has a value is left out. */
const COLUMNS = [
  { key: "nameA", title: "Shape", of: ({ first }) => first.name },
  { key: "nameB", title: "Partner", of: ({ second }) => second.name },
  { key: "distance", title: "Distance", of: ({ distance }) => distance, isNumeric: true },
  { key: "area", title: "Shared area", of: ({ area }) => area, isNumeric: true },
  { key: "iou", title: "IoU", of: ({ iou }) => iou, isNumeric: true },
  { key: "layerA", title: "Layer", of: ({ first }) => first.shape.layer },
  { key: "layerB", title: "Its layer", of: ({ second }) => second.shape.layer },
  { key: "group", title: "Group", of: ({ first }) => first.shape.group },
];
const POSITIONS = ["a", "b", "idA", "idB"];

/** A table of pairs that sorts, turns its pages and downloads. */
export class PairTable {
  #element;
  #controls;
  #onChoose;
  #columns = [];
  #pairs = [];
  #total = 0;
  #order;
  #page = 0;
  #chosen;

  constructor(element, onChoose) {
    this.#element = element;
    this.#controls = controlsOf(element);
    this.#onChoose = onChoose;
    this.#controls.previous.addEventListener("click", () => this.#turnTo(this.#page - 1));
    this.#controls.next.addEventListener("click", () => this.#turnTo(this.#page + 1));
    this.#controls.download.addEventListener("click", () => this.#download());
  }

  /** Takes the columns and the count from all the pairs of an answer. */
  prepare(pairs) {
    this.#total = pairs.length;
    this.#columns = COLUMNS.filter((column) => pairs.some((pair) => column.of(pair) !== undefined));
    if (!this.#columns.includes(this.#order?.column)) this.#order = undefined;
    const headerOf = (column) =>
      html(
        "th",
        { scope: "col", class: column.isNumeric && "numeric" },
        button({ value: column.key }, () => this.#sortBy(column), column.title),
      );
    this.#element.querySelector("thead tr").replaceChildren(...this.#columns.map(headerOf));
  }

  show(pairs) {
    const { column, sign } = this.#order ?? {};
    const compare = column?.isNumeric ? (a, b) => a - b : (a = "", b = "") => collator.compare(a, b);
    this.#pairs = column ? pairs.toSorted((a, b) => sign * compare(column.of(a), column.of(b))) : pairs;
    this.#element.querySelectorAll("th").forEach((header, index) => {
      header.ariaSort = this.#columns[index] === column ? (sign > 0 ? "ascending" : "descending") : null;
    });
    this.#turnTo(0);
  }

  /** Marks the row of a pair, or none. */
  choose(pair) {
    this.#chosen = pair;
    this.#element.querySelectorAll("tbody tr").forEach((row, index) => {
      row.ariaCurrent = this.#pairs[this.#page * PAGE_ROWS + index] === pair ? "true" : null;
    });
  }

  /** Numbers start with the largest, and names with A. */
  #sortBy(column) {
    this.#order = { column, sign: this.#order?.column === column ? -this.#order.sign : column.isNumeric ? -1 : 1 };
    this.show(this.#pairs);
  }

  #turnTo(page) {
    this.#page = page;
    const count = this.#pairs.length;
    const [from, to] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, count)];
    this.#element
      .querySelector("tbody")
      .replaceChildren(...this.#pairs.slice(from, to).map((pair) => this.#rowOf(pair)));
    this.#element.querySelector(".scroller").scrollTop = 0;
    const range = count > PAGE_ROWS ? `${number(from + 1)}–${number(to)} of ` : "";
    this.#controls.range.value =
      range + counted(count, "pair") + (count < this.#total ? `, out of ${number(this.#total)}` : "");
    this.#controls.previous.disabled = from === 0;
    this.#controls.next.disabled = to === count;
    this.#controls.download.disabled = count === 0;
    this.choose(this.#chosen);
  }

  #rowOf(pair) {
    const cellOf = ({ of, isNumeric }, index) => {
      const text = isNumeric ? number(of(pair)) : (of(pair) ?? "");
      // The button lets the keyboard choose the row.
      return html("td", { class: isNumeric && "numeric" }, index === 0 ? html("button", {}, text) : text);
    };
    const row = html("tr", {}, ...this.#columns.map(cellOf));
    row.addEventListener("click", () => this.#onChoose(pair));
    return row;
  }

  #download() {
    const header = [...POSITIONS, ...this.#columns.map(({ key }) => key)];
    const rows = this.#pairs.map((pair) => [
      ...POSITIONS.map((key) => pair[key]),
      ...this.#columns.map(({ of }) => of(pair)),
    ]);
    downloadCsv("pairs.csv", [header, ...rows]);
  }
}
