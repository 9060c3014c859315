import { button, html } from "../common/dom.js";
import { isSupport } from "./inspection.js";
import { baseName } from "./tiled.js";

/** The list of the library's files, and of those that a map still needs. */
export class FileList {
  #element;
  #library;
  #lists;
  #handlers;

  /** `onChange` is called once a button has changed the library, and `onAdd` to ask for a missing file. */
  constructor(element, library, { lists }, { onChange, onAdd }) {
    this.#element = element;
    this.#library = library;
    this.#lists = lists;
    this.#handlers = { onChange, onAdd };
  }

  update() {
    const { missing, sources, entries } = this.#library;
    const focused = this.#element.querySelector(":focus");
    this.#element.replaceChildren(
      ...missing.map((path) => this.#missingRow(path)),
      ...sources.map((entry) => this.#sourceRow(entry)),
      ...entries.filter(isSupport).map((entry) => this.#supportRow(entry)),
    );
    if (focused) this.#focusSuccessorOf(focused);
    else this.#scrollToCurrent();
  }

  #missingRow(path) {
    const add = button({ class: "primary", "aria-label": `Add ${baseName(path)}` }, this.#handlers.onAdd, "Add");
    return row(path, "missing", html("small", {}, "missing"), add);
  }

  #sourceRow(entry) {
    const library = this.#library;
    const isShown = entry === library.shapes;
    const isCompared = entry === library.against;
    const [first, second] = this.#lists;
    const show = this.#command({ name: "show", title: first.hint, "aria-pressed": `${isShown}` }, first.label, () =>
      library.show(entry),
    );
    const compare = this.#command(
      { name: "compare", title: second.hint, "aria-pressed": `${isCompared}`, disabled: isShown },
      second.label,
      () => library.compare(isCompared ? undefined : entry),
    );
    return row(entry.path, "source", show, compare, this.#remover(entry));
  }

  #supportRow(entry) {
    return row(entry.path, "support", html("small", {}, entry.role), this.#remover(entry));
  }

  #remover(entry) {
    const attributes = { name: "remove", "aria-label": `Remove ${entry.path}` };
    return this.#command(attributes, "×", () => this.#library.remove(entry));
  }

  #command(attributes, text, change) {
    const onClick = () => {
      change();
      this.#handlers.onChange();
    };
    return button(attributes, onClick, text);
  }

  #focusSuccessorOf(control) {
    const { path } = control.closest("li").dataset;
    const successor = [...this.#element.children].find(({ dataset }) => dataset.path === path);
    successor?.querySelector(`[name="${control.name}"]`)?.focus();
  }

  #scrollToCurrent() {
    const current = this.#element.querySelector(".missing, li:has([name=show][aria-pressed=true])");
    if (current) this.#element.scrollTop = current.offsetTop - this.#element.clientHeight / 2;
  }
}

const row = (path, kind, ...controls) =>
  html("li", { class: kind, "data-path": path }, html("span", {}, path), ...controls);
