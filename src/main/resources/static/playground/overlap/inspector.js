import { html } from "../common/dom.js";

const HIDDEN_FIELDS = ["type", "id", "parts"];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The fields of one shape, for editing. Any number goes through, so that the API is the one to refuse it. */
export class Inspector {
  #element;
  #onEdit;
  /** The field whose text cannot be read, and why. */
  #unread = new Map();

  constructor(element, onEdit) {
    this.#element = element;
    this.#onEdit = onEdit;
  }

  show(shape = {}) {
    const fields = Object.keys(shape).filter((field) => !HIDDEN_FIELDS.includes(field));
    this.#unread.clear();
    this.#element.querySelector(".fields").replaceChildren(...fields.map((field) => this.#editor(shape, field)));
    this.flag([]);
  }

  /** A list of [field, reason] for the texts that cannot be read. */
  get unread() {
    return [...this.#unread];
  }

  /** Marks the fields in a list of [field, reason], and no others. */
  flag(violations) {
    const fields = violations.map(([field]) => field);
    this.#element
      .querySelectorAll("input")
      .forEach((input) => (input.ariaInvalid = String(fields.includes(input.name))));
    this.#element.querySelector(".violation").textContent = violations.map(([, reason]) => reason).join(" ");
  }

  #editor(shape, field) {
    const isList = field === "points";
    const value = isList ? shape.points.join(" ") : shape[field];
    const input = html("input", {
      name: field,
      value,
      autocomplete: "off",
      spellcheck: "false",
      "aria-describedby": "violation",
    });
    input.addEventListener("input", () => {
      try {
        shape[field] = (isList ? parsePoints : parseNumber)(input.value);
        this.#unread.delete(field);
      } catch (error) {
        this.#unread.set(field, `${field}: ${error.message}`);
      }
      this.#onEdit();
    });
    return html("label", { class: isList && "wide" }, field, input);
  }
}

function parseNumber(text) {
  if (!NUMBER.test(text.trim()) || !Number.isFinite(Number(text))) throw new SyntaxError(`“${text}” is not a number.`);
  return Number(text);
}

function parsePoints(text) {
  return text
    .trim()
    .replace(/\s*,\s*/g, ",")
    .split(/\s+/)
    .map((pair) => {
      const coordinates = pair.split(",");
      if (coordinates.length !== 2)
        throw new SyntaxError(`“${pair}” is not a point. Write each as x,y with spaces between.`);
      return coordinates.map(parseNumber);
    });
}
