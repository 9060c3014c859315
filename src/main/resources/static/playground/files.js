// A caller's own CSV file or Tiled map: imported, searched for pairs, and drawn by the service.

import { answerTo, examplesOf, pictureOf } from "./api.js";
import { controlsOf, counted, html, report } from "./dom.js";
import { ask, updater } from "./exchange.js";
import { SAMPLES } from "./shapes.js";

const ROUTE = "v1/import";
const LISTED_PAIRS = 8;

const view = document.querySelector("#files-view");
const picture = view.querySelector("img");
const controls = controlsOf(view);
/** Either {files} or {sample}, an example's name. */
let source;

export const refresh = updater(view, async () => {
  if (!source) return;
  picture.hidden = true;
  report(view, { headline: "Reading…" });
  const body = source.sample ? { text: (await examplesOf(ROUTE, "v1/pairs"))[source.sample].value } : source;
  const query = { type: controls.type.value, solidLayers: controls.solidLayers.value };
  const { shapes } = await ask({ route: ROUTE, query, pipeTo: "v1/pairs", ...body });
  const search = { route: "v1/pairs", json: { shapes } };
  describe(await answerTo(search));
  show(await pictureOf(search));
}, () => view.querySelector("dl").childElementCount || report(view, { headline: "No answer" }));

export function start() {
  controls.type.append(...Object.keys(SAMPLES).map((type) => html("option", {}, type)));
  controls.files.addEventListener("change", () => {
    open({ files: [...controls.files.files] });
    // Otherwise choosing the same file again, once mended, would be no change.
    controls.files.value = "";
  });
  view.querySelector("aside").addEventListener("change", refresh);
  view.querySelectorAll("[name=sample]").forEach((button) => button.addEventListener("click", () => open({ sample: button.value })));
}

function open(chosen) {
  if (chosen.files?.length === 0) return;
  source = chosen;
  if (view.hidden) location.hash = "files";
  else refresh();
}

function describe({ count, pairs, stats }) {
  report(view, {
    headline: counted(count, "colliding pair"),
    hit: count > 0,
    summary: `Among ${counted(stats.shapes, "shape")}.${count > LISTED_PAIRS ? ` The first ${LISTED_PAIRS}:` : ""}`,
    facts: pairs.slice(0, LISTED_PAIRS).map(({ a, b, idA, idB }) => [idA ?? `#${a}`, idB ?? `#${b}`]),
  });
}

function show(drawing) {
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
  picture.hidden = false;
}

// A file may be dropped on any view.
addEventListener("dragover", (event) => {
  event.preventDefault();
  view.classList.add("dropping");
});
addEventListener("dragleave", () => view.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  view.classList.remove("dropping");
  open({ files: [...event.dataTransfer.files] });
});
