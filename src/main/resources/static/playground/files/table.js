// @ts-check

import { button, controlsOf, html } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { downloadCsv } from "./csv.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key its header in the CSV
 * @property {string} [title] its header on the page; without one it is only in the CSV
 * @property {string} [unit]
 * @property {(row: Row) => string | number | undefined} of
 * @property {boolean} [isMeasure] whether it is rounded for reading, and sorted from the largest
 */

/**
 * @template Row
 * @typedef {object} Listing
 * @property {string} key the name of its CSV
 * @property {string} title
 * @property {string} noun what one row is
 * @property {Row[]} rows
 * @property {Column<Row>[]} columns
 */

const PAGE_ROWS = 100;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * A table that sorts, turns its pages and downloads.
 *
 * @template Row
 */
export class Table {
  #element;
  #controls;
  #onChoose;
  /** @type {Listing<Row>} */
  #listing = { key: "", title: "", noun: "", rows: [], columns: [] };
  /** @type {Row[]} Those of the listing's rows that are on the pages, in order. */
  #rows = [];
  /** @type {{key: string, sign: number} | undefined} */
  #order;
  #page = 0;
  /** @type {Row | undefined} */
  #chosen;

  /**
   * @param {HTMLElement} element
   * @param {(row: Row) => void} [onChoose] without it, rows cannot be chosen
   */
  constructor(element, onChoose) {
    this.#element = element;
    this.#controls = controlsOf(element);
    this.#onChoose = onChoose;
    this.#controls.previous.addEventListener("click", () => this.#turnTo(this.#page - 1));
    this.#controls.next.addEventListener("click", () => this.#turnTo(this.#page + 1));
    this.#controls.download.addEventListener("click", () => this.#download());
  }

  /**
   * Takes the columns and the count from a whole listing. A column in which no row has a value is left out.
   *
   * @param {Listing<Row>} listing
   */
  prepare(listing) {
    const columns = listing.columns.filter(({ of }) => listing.rows.some((row) => of(row) !== undefined));
    this.#listing = { ...listing, columns };
    this.#element.querySelector("thead tr")?.replaceChildren(...this.#titled.map((column) => this.#headerOf(column)));
  }

  /** @param {Row[]} rows */
  show(rows) {
    const { key, sign = 1 } = this.#order ?? {};
    const column = this.#titled.find((each) => each.key === key);
    this.#rows = column ? rows.toSorted((a, b) => sign * compare(column.of(a), column.of(b))) : rows;
    this.#element.querySelectorAll("th").forEach((header, index) => {
      header.ariaSort = this.#titled[index] === column ? (sign > 0 ? "ascending" : "descending") : null;
    });
    this.#turnTo(0);
  }

  /**
   * Marks a row, or none.
   *
   * @param {Row | undefined} row
   */
  choose(row) {
    this.#chosen = row;
    this.#element.querySelectorAll("tbody tr").forEach((element, index) => {
      element.ariaCurrent = this.#rows[this.#page * PAGE_ROWS + index] === row ? "true" : null;
    });
  }

  get #titled() {
    return this.#listing.columns.filter(({ title }) => title);
  }

  /** @param {Column<Row>} column */
  #headerOf({ key, title, unit, isMeasure }) {
    const sort = () => {
      this.#order = { key, sign: this.#order?.key === key ? -this.#order.sign : isMeasure ? -1 : 1 };
      this.show(this.#rows);
    };
    const text = unit ? `${title} (${unit})` : title;
    return html("th", { scope: "col", class: isMeasure && "numeric" }, button({ value: key }, sort, text));
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    const [count, total] = [this.#rows.length, this.#listing.rows.length];
    const [from, to] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, count)];
    this.#element.querySelector("tbody")?.replaceChildren(...this.#rows.slice(from, to).map((row) => this.#rowOf(row)));
    this.#element.querySelector(".scroller")?.scrollTo({ top: 0 });
    const range = count > PAGE_ROWS ? `${number(from + 1)}–${number(to)} of ` : "";
    this.#controls.range.value =
      range + counted(count, this.#listing.noun) + (count < total ? `, out of ${number(total)}` : "");
    this.#controls.previous.disabled = from === 0;
    this.#controls.next.disabled = to === count;
    this.#controls.download.disabled = count === 0;
    this.choose(this.#chosen);
  }

  /** @param {Row} row */
  #rowOf(row) {
    const cells = this.#titled.map(({ of, isMeasure }, index) => {
      const value = of(row) ?? "";
      const text = isMeasure && value !== "" ? number(value) : value;
      // The button lets the keyboard choose the row.
      const content = index === 0 && this.#onChoose ? html("button", {}, text) : text;
      return html("td", { class: isMeasure && "numeric" }, content);
    });
    const element = html("tr", {}, ...cells);
    element.addEventListener("click", () => this.#onChoose?.(row));
    return element;
  }

  #download() {
    const { key, columns } = this.#listing;
    const cells = this.#rows.map((row) => columns.map(({ of }) => of(row)));
    downloadCsv(`${key}.csv`, [columns.map((column) => column.key), ...cells]);
  }
}

/**
 * Compares as numbers where both are, since a table's cells are imported as text.
 *
 * @param {string | number} a
 * @param {string | number} b
 */
const compare = (a = "", b = "") => Number(a) - Number(b) || collator.compare(String(a), String(b));
