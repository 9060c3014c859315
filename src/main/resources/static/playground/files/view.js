// The user's own files: imported to be drawn, and searched for pairs by the request that the page offers as curl.

import { answerTo } from "../api/client.js";
import { examplesOf } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { Explorer } from "./explorer.js";
import { listFiles } from "./file-list.js";
import { findingsOf } from "./findings.js";
import { chosenFiles, droppedFiles } from "./folders.js";
import { Library } from "./library.js";
import { OptionsForm } from "./options.js";
import { baseName } from "./tiled.js";

const view = document.querySelector("#files-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const explorer = new Explorer(view);
const library = new Library();
const options = new OptionsForm(view.querySelector(".options"), () => refresh());
/** Files to add at the next update, and the name of an example to add as one. */
const arrivals = [];
let sample;
/** The entries on show, and the shapes last imported with the files and options that gave them. */
let shown = [];
let imported = { inputs: [] };

export const refresh = exchange.updater(async (isStale) => {
  await addArrivals();
  const { shapes, against, chosen } = library;
  listFiles(view.querySelector(".files"), library, { onChange: refresh, onAdd: () => controls.files.click() });
  if (!sameItems(chosen, shown)) open(chosen);
  if (!shapes) return;
  report(view, { headline: "Reading…" });
  await options.load();
  options.edit(shapes.options, Boolean(against));
  const query = { ...options.all, fields: options.all.clearance ? "distance,area,iou" : "area,iou" };
  const search = exchange.ask({ route: "v1/pairs", query, parts: library.partsOf({ shapes, against }) });
  // Shapes are drawn even if their search is refused, and the search's refusal is the one to show.
  const [answer, lists] = await Promise.allSettled([search, importAll(chosen)]);
  if (isStale()) return;
  explorer.show(findingsOf(lists.value, lists.value && answer.value?.pairs, library.layerNames), query);
  if (answer.reason ?? lists.reason) throw answer.reason ?? lists.reason;
  options.highlight((answer.value.warnings ?? []).filter((warning) => warning.includes("=")));
  describe(answer.value, lists.value);
}, refuse);

export function start() {
  for (const input of [controls.files, controls.folder]) {
    input.addEventListener("change", () => {
      add(chosenFiles(input));
      // Otherwise choosing the same file again, once mended, would be no change.
      input.value = "";
    });
  }
  view.querySelectorAll("[name=sample]").forEach((button) =>
    button.addEventListener("click", () => {
      sample = button.value;
      refresh();
    }),
  );
  open([]);
}

function add(files) {
  arrivals.push(...files);
  if (view.hidden) location.hash = "files";
  else refresh();
}

async function addArrivals() {
  if (sample) {
    const text = (await examplesOf("v1/import"))[sample]?.value ?? (await examplesOf("v1/pairs"))[sample].value;
    arrivals.push({ file: new File([text], baseName(sample)), path: baseName(sample), text });
    sample = undefined;
  }
  await library.add(arrivals.splice(0));
}

function open(chosen) {
  shown = chosen;
  exchange.clear();
  explorer.clear();
  // Latitude grows northward.
  explorer.yUp = /\.geojson(\.gz)?$/i.test(chosen[0]?.path ?? "");
  view.querySelector(".options").hidden = chosen.length === 0;
  const summary =
    library.entries.length > 0
      ? "Add the map that uses these files."
      : "Its shapes are drawn, and those that collide are listed.";
  report(view, { headline: "No file yet", summary });
}

/** The shapes of each entry. They are imported again only if a file or the way to read it has changed. */
async function importAll(entries) {
  const query = options.reading;
  const requests = entries.map((entry) => ({ route: "v1/import", query, parts: library.partsOf({ file: entry }) }));
  const inputs = [
    JSON.stringify(query),
    ...requests.flatMap(({ route, parts }) => [route, ...parts.map(({ file }) => file)]),
  ];
  if (!sameItems(inputs, imported.inputs)) {
    imported = { inputs, lists: (await Promise.all(requests.map(answerTo))).map(({ shapes }) => shapes) };
  }
  return imported.lists;
}

const sameItems = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);

function describe({ count, unmatchedA, unmatchedB }, lists) {
  const [first, second] = shown.map(({ path }, side) => `${counted(lists[side].length, "shape")} of ${baseName(path)}`);
  report(view, {
    headline: counted(
      count,
      unmatchedA ? "matched pair" : Number(options.all.clearance) > 0 ? "close pair" : "colliding pair",
    ),
    hit: count > 0,
    summary: second ? `Between the ${first} and the ${second}.` : `Among the ${first}.`,
    facts: unmatchedA
      ? [
          ["unmatched, shown file", number(unmatchedA.length)],
          ["unmatched, compared file", number(unmatchedB.length)],
        ]
      : [],
  });
}

function refuse({ problem }) {
  const missing = library.missing.map(baseName);
  const isIncomplete = problem.status === 400 && missing.length > 0;
  options.highlight(isIncomplete ? [] : [problem.detail, ...(problem.errors ?? []).map(({ detail }) => detail)]);
  report(
    view,
    isIncomplete
      ? {
          headline: `${counted(missing.length, "file")} missing`,
          summary: `The map needs ${missing.join(", ")}. Add each, or a folder that holds it.`,
        }
      : { headline: "No answer" },
  );
  return isIncomplete;
}

// Files may be dropped on any view.
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  add(await droppedFiles(event.dataTransfer));
});
