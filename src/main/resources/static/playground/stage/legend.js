import { html } from "../common/dom.js";
import { STYLES } from "./styles.js";

/** The items of a stage's key, for those of `meanings`, a text by style, that some figure has. */
export function legendOf(meanings, figures) {
  const used = new Set(figures.map((figure) => figure.style));
  return Object.entries(meanings)
    .filter(([style]) => used.has(style))
    .map(([style, text]) => html("li", {}, swatchOf(STYLES[style]), text));
}

function swatchOf({ colour, fill = 0, dash, hatched }) {
  const swatch = html("i", {});
  swatch.style.color = `var(--${colour})`;
  swatch.style.setProperty("--fill", `${100 * fill}%`);
  swatch.classList.toggle("dashed", Boolean(dash));
  swatch.classList.toggle("hatched", Boolean(hatched));
  return swatch;
}
