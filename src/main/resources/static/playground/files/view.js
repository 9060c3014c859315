// The user's own files: imported to be drawn, and searched for pairs.

import { answerAs } from "../api/client.js";
import { examplesOf } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { button, controlsOf, report } from "../common/dom.js";
import { download } from "../common/download.js";
import { counted, number } from "../common/format.js";
import { sameItems } from "../common/lists.js";
import { Explorer } from "./explorer.js";
import { FileList } from "./file-list.js";
import { findingsOf } from "./findings.js";
import { listenForChoices } from "./intake.js";
import { Library } from "./library.js";
import { OptionsForm } from "./options.js";
import { PAIRS } from "./questions.js";
import { searchOf, shapesOf } from "./requests.js";
import { SceneMenu } from "./scene-menu.js";
import { baseName } from "./tiled.js";

const view = document.querySelector("#files-view");
const controls = controlsOf(view);
const exchange = new Exchange(view, (message) => options.withRemedies(message));
export const refresh = exchange.updater(update, refuse);

const library = new Library();
const list = new FileList(view.querySelector(".files"), library, PAIRS, {
  onChange: refresh,
  onAdd: () => controls.files.click(),
});
const options = new OptionsForm(view.querySelector(".options"), library, PAIRS, refresh);
const menu = new SceneMenu(controls.namedScene, library, refresh);
const explorer = new Explorer(view);
/** Files to add at the next update, or promises of them. */
const arrivals = [];
/** The entries on show. */
let shown = [];

export function start() {
  listenForChoices([controls.files, controls.folder], add);
  controls.geojson.addEventListener("click", () => exchange.attempt(downloadGeoJson()));
  for (const sample of view.querySelectorAll("[name=sample]")) {
    sample.addEventListener("click", () => add([sampleFile(sample.value)]));
  }
  open([]);
}

export function add(files) {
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
  await menu.update();
  list.update();
  if (!sameItems(library.chosen, shown)) open(library.chosen);
  if (library.shapes) report(view, { headline: "Reading…" });
  await options.update();
  if (!library.shapes) return invite();
  if (isStale()) return;
  const search = searchOf(library);
  // Shapes are drawn even if their search is refused, and the search's refusal is the one to show.
  const [answer, sources] = await Promise.allSettled([exchange.ask(search), Promise.all(shown.map(sourceOf))]);
  if (isStale()) return;
  const isVerdict = sources.value && answer.value && hasCompared(answer.value);
  const isLonLat = search.query.coordinates === "lonlat";
  explorer.show(findingsOf(sources.value, isVerdict ? answer.value : undefined, isLonLat), search.query);
  controls.geojson.disabled = !isVerdict;
  if (answer.reason ?? sources.reason) throw answer.reason ?? sources.reason;
  options.highlight((answer.value.warnings ?? []).filter((warning) => warning.includes("=")));
  const [first, second] = sources.value.map(({ file, shapes }) => `${counted(shapes.length, "shape")} of ${file}`);
  const summary = second ? `Between the ${first} and the ${second}.` : `Among the ${first}.`;
  report(view, {
    summary,
    ...(isVerdict ? verdictOf(answer.value, search.query) : { headline: "Nothing to compare" }),
  });
}

async function downloadGeoJson() {
  download("pairs.geojson", "application/geo+json", await answerAs("geojson", searchOf(library)));
}

async function sourceOf(entry) {
  return {
    file: library.nameOf(entry),
    layerNames: library.layerNamesOf(entry),
    shapes: await shapesOf(library, entry),
  };
}

function open(chosen) {
  shown = chosen;
  exchange.clear();
  explorer.clear();
  // Latitude grows northward.
  explorer.yUp = /\.geojson[ls]?(\.gz)?$/i.test(chosen[0]?.path ?? "");
}

function invite() {
  if (library.entries.length > 0)
    report(view, { headline: "No map yet", summary: "Add the map that uses these files." });
  else report(view, { headline: "No file yet", summary: "Its shapes are drawn, and those that collide are listed." });
}

/** Where no two shapes could meet, as when two files share no group or no layer, finding no pair clears none. */
const hasCompared = ({ stats, warnings = [] }) =>
  stats.possiblePairs > 0 && !warnings.some((warning) => warning.includes("nothing was compared"));

function verdictOf({ count, unmatchedA }, { clearance }) {
  const kind = unmatchedA ? "matched pair" : Number(clearance) > 0 ? "close pair" : "colliding pair";
  const leftOver = unmatchedA ? explorer.listings.filter(({ key }) => key !== "pairs" && key !== "shapes") : [];
  const linkTo = ({ key, rows }) => button({ value: key }, () => explorer.list(key), number(rows.length));
  return { headline: counted(count, kind), hit: count > 0, facts: leftOver.map((each) => [each.title, linkTo(each)]) };
}

function refuse({ problem }) {
  const missing = library.missing.map(baseName);
  if (problem.status === 400 && missing.length > 0) {
    const summary = `The map needs ${missing.join(", ")}. Add each, or a folder that holds it.`;
    report(view, { headline: `${counted(missing.length, "file")} missing`, summary });
    return true;
  }
  options.highlightProblem(problem);
  report(view, { headline: "No answer" });
  return false;
}
