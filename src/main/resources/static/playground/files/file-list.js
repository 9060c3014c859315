// The list of the library's files, and of those that a map still needs.

import { button, html } from "../common/dom.js";
import { isSupport } from "./inspection.js";
import { baseName } from "./tiled.js";

/** `onChange` is called once a button has changed the library, and `onAdd` to ask for a missing file. */
export function listFiles(list, library, { onChange, onAdd }) {
  const command = (attributes, text, change) => button(attributes, () => (change(), onChange()), text);

  function rowOf(entry) {
    const remove = command({ name: "remove", "aria-label": `Remove ${entry.path}` }, "×", () => library.remove(entry));
    if (isSupport(entry)) return row(entry.path, "support", html("small", {}, entry.role), remove);
    const [isShown, isCompared] = [entry === library.shapes, entry === library.against];
    const show = command({ name: "show", "aria-pressed": String(isShown) }, "Show", () => library.show(entry));
    const compare = command(
      {
        name: "compare",
        "aria-pressed": String(isCompared),
        disabled: isShown,
        title: "Find the pairs between the shown file and this one",
      },
      "Compare",
      () => (library.against = isCompared ? undefined : entry),
    );
    return row(entry.path, "source", show, compare, remove);
  }

  const missing = library.missing.map((path) =>
    row(
      path,
      "missing",
      html("small", {}, "missing"),
      button({ class: "primary", "aria-label": `Add ${baseName(path)}` }, onAdd, "Add"),
    ),
  );
  const focused = list.contains(document.activeElement) && document.activeElement;
  const place = focused && focused.closest("li").dataset.path;
  list.replaceChildren(...missing, ...library.sources.map(rowOf), ...library.entries.filter(isSupport).map(rowOf));
  const current = list.querySelector('.missing, li:has([name="show"][aria-pressed="true"])');
  if (current && !focused) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (focused)
    [...list.children]
      .find(({ dataset }) => dataset.path === place)
      ?.querySelector(`[name="${focused.name}"]`)
      ?.focus();
}

const row = (path, kind, ...controls) =>
  html("li", { class: kind, "data-path": path }, html("span", {}, path), ...controls);
