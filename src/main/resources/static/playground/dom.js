// Elements are built from attributes and text nodes, never from markup, so a caller's text stays text.

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** A view's controls, by name. */
export function controlsOf(view) {
  return Object.fromEntries([...view.querySelectorAll("[name]")].map((control) => [control.name, control]));
}

/** Fills the panel beside a view's stage; `facts` is a list of [name, value]. */
export function report(view, { headline, hit = false, summary = "", facts = [] }) {
  const heading = view.querySelector(".headline");
  // A screen reader speaks every write to a live region, changed or not.
  if (heading.textContent !== headline) heading.textContent = headline;
  heading.classList.toggle("hit", hit);
  view.querySelector(".summary").textContent = summary;
  view.querySelector("dl").replaceChildren(...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

export const number = (value) => (Math.abs(value) < 5e-3 ? 0 : value).toLocaleString("en", { maximumFractionDigits: 2 });

export const vector = ({ x, y }) => `(${number(x)}, ${number(y)})`;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
