// Shows the view that the address names. A view has start(), refresh() and, if it runs by itself, stop(). One
// that takes files has add().

import { listenForDrops } from "./files/intake.js";
import * as files from "./files/view.js";
import * as overlap from "./overlap/view.js";
import * as pairs from "./pairs/view.js";
import * as paths from "./paths/view.js";
import * as separate from "./separate/view.js";
import * as simulation from "./simulation/view.js";
import * as tracks from "./tracks/view.js";

const VIEWS = { overlap, pairs, separate, paths, simulation, files, tracks };
const started = new Set();
let shown;

function show() {
  const name = Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? "overlap";
  shown?.stop?.();
  shown = VIEWS[name];
  document.querySelectorAll(".view").forEach((view) => (view.hidden = view.id !== `${name}-view`));
  document.querySelectorAll("nav a").forEach((link) => (link.ariaCurrent = link.hash === `#${name}` ? "page" : null));
  if (!started.has(shown)) shown.start();
  started.add(shown);
  shown.refresh();
}

// After Back, a browser would restore the controls' values without the state that they stand for.
document.querySelectorAll("input, select").forEach((control) => control.setAttribute("autocomplete", "off"));
addEventListener("hashchange", show);
listenForDrops((dropped) => (shown.add ?? files.add)(dropped));
document.querySelector("#key").addEventListener("change", () => shown.refresh());
show();
