// @ts-check
// The user's own table of timed waypoints, checked for conflicts. Only the service reads it, and so draws it too.

import { answerAs } from "../api/client.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, nameOf } from "../common/format.js";
import { FileList } from "../files/file-list.js";
import { listenForChoices } from "../files/intake.js";
import { Library } from "../files/library.js";
import { OptionsForm } from "../files/options.js";
import { PATHS } from "../files/questions.js";
import { requestOf } from "../files/requests.js";
import { SceneMenu } from "../files/scene-menu.js";
import { Table } from "../files/table.js";

/** @import { Column } from "../files/table.js" */
/** @typedef {{file: File, path: string}} Arrival */

/**
 * @typedef {object} Conflict
 * @property {number} a
 * @property {number} b
 * @property {string} kind what b is
 * @property {string} [idA]
 * @property {string} [idB]
 * @property {number} start
 * @property {number} end
 * @property {{x: number, y: number}} point
 */

/** @type {Column<Conflict>[]} */
const COLUMNS = [
  { key: "mover", title: "Mover", of: ({ a, idA }) => nameOf({ id: idA }, "mover", a) },
  { key: "other", title: "Meets", of: ({ b, idB, kind }) => nameOf({ id: idB }, kind, b) },
  { key: "kind", title: "Which is", of: ({ kind }) => kind },
  { key: "start", title: "From time", of: ({ start }) => start, isMeasure: true },
  { key: "end", title: "To time", of: ({ end }) => end, isMeasure: true },
  { key: "x", of: ({ point }) => point.x },
  { key: "y", of: ({ point }) => point.y },
];

const view = /** @type {HTMLElement} */ (document.querySelector("#tracks-view"));
const picture = /** @type {HTMLImageElement} */ (view.querySelector(".picture"));
const controls = controlsOf(view);
/** @type {Exchange} */
const exchange = new Exchange(view, (message) => options.withRemedies(message));
export const refresh = exchange.updater(update, refuse);

const library = new Library();
const list = new FileList(view.querySelector(".files"), library, PATHS, {
  onChange: refresh,
  onAdd: () => controls.obstacles.click(),
});
const options = new OptionsForm(view.querySelector(".options"), library, PATHS, refresh);
const menu = new SceneMenu(controls.namedScene, library, refresh);
/** @type {Table<Conflict>} */
const table = new Table(/** @type {HTMLElement} */ (view.querySelector(".listing")));
/** @type {{files: Arrival[], areObstacles: boolean}[]} To add at the next update. */
const arrivals = [];

export function start() {
  listenForChoices([controls.files], add);
  listenForChoices([controls.obstacles], (/** @type {Arrival[]} */ files) => add(files, true));
}

/** @param {Arrival[]} files */
export function add(files, areObstacles = false) {
  arrivals.push({ files, areObstacles });
  refresh();
}

/** @param {() => boolean} isStale */
async function update(isStale) {
  for (const { files, areObstacles } of arrivals.splice(0)) await library.add(files, areObstacles);
  await menu.update();
  list.update();
  await options.update();
  controls.obstacles.disabled = controls.namedScene.disabled = !library.shapes;
  if (!library.shapes) return invite();
  const request = requestOf(library, PATHS);
  const { conflicts } = await exchange.ask(request);
  if (isStale()) return;
  const [movers, obstacles] = library.chosen.map((entry) => library.nameOf(entry));
  const summary = `Among the tracks of ${movers}${obstacles ? ` and the obstacles of ${obstacles}` : ""}.`;
  report(view, { headline: counted(conflicts.length, "conflict"), hit: conflicts.length > 0, summary });
  options.highlight([]);
  table.prepare({ key: "conflicts", title: "Conflicts", noun: "conflict", rows: conflicts, columns: COLUMNS });
  table.show(conflicts);
  view.classList.add("loaded");
  await exchange.attempt(draw(request));
}

/** @param {object} request */
async function draw(request) {
  picture.hidden = true;
  picture.src = `data:image/svg+xml,${encodeURIComponent(await answerAs("svg", request))}`;
  picture.hidden = false;
}

function invite() {
  exchange.clear();
  view.classList.remove("loaded");
  report(view, { headline: "No table yet", summary: "Its tracks are drawn, and their conflicts are listed." });
}

/** @param {{problem: object}} refusal */
function refuse({ problem }) {
  view.classList.remove("loaded");
  options.highlightProblem(problem);
  report(view, { headline: "No answer" });
}
