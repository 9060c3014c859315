// The user's own files: imported to be drawn, and searched for pairs.

import { examplesOf } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { sameItems } from "../common/lists.js";
import { Explorer } from "./explorer.js";
import { FileList } from "./file-list.js";
import { findingsOf } from "./findings.js";
import { listenForFiles } from "./intake.js";
import { Library } from "./library.js";
import { OptionsForm } from "./options.js";
import { searchOf, shapesOf } from "./requests.js";
import { baseName } from "./tiled.js";

const view = document.querySelector("#files-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
export const refresh = exchange.updater(update, refuse);

const library = new Library();
const list = new FileList(view.querySelector(".files"), library, {
  onChange: refresh,
  onAdd: () => controls.files.click(),
});
const options = new OptionsForm(view.querySelector(".options"), refresh);
const explorer = new Explorer(view);
/** Files to add at the next update, or promises of them. */
const arrivals = [];
/** The entries on show. */
let shown = [];

// Not in start(), since files may be dropped on any view.
listenForFiles([controls.files, controls.folder], add);

export function start() {
  for (const button of view.querySelectorAll("[name=sample]")) {
    button.addEventListener("click", () => add([sampleFile(button.value)]));
  }
  open([]);
}

function add(files) {
  arrivals.push(...files);
  if (view.hidden) location.hash = "files";
  else refresh();
}

/** One of the API's examples, whose name starts with its route's. */
async function sampleFile(name) {
  const text = (await examplesOf(`v1/${name.split("/")[0]}`))[name].value;
  return { file: new File([text], baseName(name)), path: baseName(name), text };
}

async function update(isStale) {
  await library.add(await Promise.all(arrivals.splice(0)));
  list.update();
  if (!sameItems(library.chosen, shown)) open(library.chosen);
  if (!library.shapes) return invite();
  report(view, { headline: "Reading…" });
  await options.load();
  if (isStale()) return;
  options.edit(library.shapes.options, Boolean(library.against));
  const search = searchOf(library, options.all);
  // Shapes are drawn even if their search is refused, and the search's refusal is the one to show.
  const [answer, lists] = await Promise.allSettled([exchange.ask(search), shapesOf(library, options.reading)]);
  if (isStale()) return;
  explorer.show(findingsOf(lists.value, lists.value && answer.value?.pairs, library.layerNames), search.query);
  if (answer.reason ?? lists.reason) throw answer.reason ?? lists.reason;
  options.highlight((answer.value.warnings ?? []).filter((warning) => warning.includes("=")));
  describe(answer.value, lists.value);
}

function open(chosen) {
  shown = chosen;
  exchange.clear();
  explorer.clear();
  // Latitude grows northward.
  explorer.yUp = /\.geojson(\.gz)?$/i.test(chosen[0]?.path ?? "");
  view.querySelector(".options").hidden = chosen.length === 0;
}

function invite() {
  if (library.entries.length > 0)
    report(view, { headline: "No map yet", summary: "Add the map that uses these files." });
  else report(view, { headline: "No file yet", summary: "Its shapes are drawn, and those that collide are listed." });
}

function describe({ count, unmatchedA, unmatchedB }, lists) {
  const [first, second] = shown.map(({ path }, side) => `${counted(lists[side].length, "shape")} of ${baseName(path)}`);
  const kind = Number(options.all.clearance) > 0 ? "close pair" : "colliding pair";
  const unmatched = unmatchedA ? { "shown, unmatched": unmatchedA, "compared, unmatched": unmatchedB } : {};
  report(view, {
    headline: counted(count, unmatchedA ? "matched pair" : kind),
    hit: count > 0,
    summary: second ? `Between the ${first} and the ${second}.` : `Among the ${first}.`,
    facts: Object.entries(unmatched).map(([name, positions]) => [name, number(positions.length)]),
  });
}

function refuse({ problem }) {
  const missing = library.missing.map(baseName);
  if (problem.status === 400 && missing.length > 0) {
    const summary = `The map needs ${missing.join(", ")}. Add each, or a folder that holds it.`;
    report(view, { headline: `${counted(missing.length, "file")} missing`, summary });
    return true;
  }
  options.highlight([problem, ...(problem.errors ?? [])].map(({ detail }) => detail));
  report(view, { headline: "No answer" });
  return false;
}
