// Elements are built from attributes and text nodes, never from markup, so a caller's text stays text.

/** An attribute that is false or undefined is left out. */
export function html(tag, attributes, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes)
    .filter(([, value]) => value !== false && value !== undefined)
    .forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

export function button(attributes, onClick, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export const option = (value, text = value) => html("option", { value }, text);

/** The controls within an element, by name. */
export function controlsOf(element) {
  return Object.fromEntries([...element.querySelectorAll("[name]")].map((control) => [control.name, control]));
}

/** Writes only a change, since a screen reader speaks every write to a live region. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills the panel beside a view's stage; `facts` is a list of [name, value]. */
export function report(view, { headline, hit = false, summary = "", facts = [] }) {
  const panel = view.querySelector(".report");
  setText(panel.querySelector(".headline"), headline);
  panel.querySelector(".headline").classList.toggle("hit", hit);
  panel.querySelector(".summary").textContent = summary;
  listFacts(panel.querySelector("dl"), facts);
}

export function listFacts(list, facts) {
  list.replaceChildren(...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}
