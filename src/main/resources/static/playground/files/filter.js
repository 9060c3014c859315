import { option } from "../common/dom.js";

const collator = new Intl.Collator("en", { numeric: true });

/** The search box and the choice of a layer and a group. They narrow what is shown, and leave the request as it is. */
export class Filter {
  #search;
  #selects;

  constructor({ search, layer, group }, onChange) {
    this.#search = search;
    this.#selects = { layer, group };
    search.addEventListener("input", () => onChange("search"));
    Object.entries(this.#selects).forEach(([tag, select]) => select.addEventListener("change", () => onChange(tag)));
  }

  clear() {
    [this.#search, ...Object.values(this.#selects)].forEach((control) => (control.value = ""));
  }

  /** Offers the layers and groups of the findings, and keeps a choice that is still among them. */
  offer({ records }) {
    for (const [tag, select] of Object.entries(this.#selects)) {
      const chosen = select.value;
      const values = [...new Set(records.map((record) => record[tag]))].filter(Boolean).sort(collator.compare);
      select.replaceChildren(option("", "all"));
      values.forEach((value) => select.append(option(value)));
      select.value = values.includes(chosen) ? chosen : "";
      select.closest("label").hidden = values.length === 0;
    }
  }

  get layer() {
    return this.#selects.layer.value;
  }

  get group() {
    return this.#selects.group.value;
  }

  get text() {
    return this.#search.value.trim().toLowerCase();
  }

  /** A test of whether a record is in the layer and the group, and has the text in its name, id, layer or attributes. */
  get test() {
    const { layer, group, text } = this;
    const wordsOf = (record) => [record.name, record.shape.id, record.layer, ...record.attributes.values()];
    return (record) =>
      (!layer || record.layer === layer) &&
      (!group || record.group === group) &&
      (!text || wordsOf(record).some((word) => word?.toLowerCase().includes(text)));
  }
}
