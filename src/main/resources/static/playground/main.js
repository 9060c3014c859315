// Shows the view that the address names. A view has start(), refresh() and, if it runs by itself, stop().

import { clearExchange } from "./exchange.js";
import * as files from "./files.js";
import * as overlap from "./overlap.js";
import * as pairs from "./pairs.js";
import * as simulation from "./simulation.js";

const VIEWS = { overlap, pairs, simulation, files };
const started = new Set();
let shown;

function show() {
  const name = Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? "overlap";
  shown?.stop?.();
  shown = VIEWS[name];
  document.querySelectorAll(".view").forEach((view) => (view.hidden = view.id !== `${name}-view`));
  document.querySelectorAll("nav a").forEach((link) => (link.ariaCurrent = link.hash === `#${name}` ? "page" : null));
  clearExchange();
  // A view starts once it is visible, since only then can its drawings be measured.
  if (!started.has(shown)) shown.start();
  started.add(shown);
  shown.refresh();
}

addEventListener("hashchange", show);
document.querySelector("#key").addEventListener("change", () => shown.refresh());
show();
