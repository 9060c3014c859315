// Every colliding pair of a crowd, with the cells that spare the broad phase most of its checks.

import { answerAs } from "../api/client.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, nameOf, number } from "../common/format.js";
import { figure } from "../stage/figure.js";
import { box, translate } from "../stage/shapes.js";
import { Stage } from "../stage/stage.js";
import { crowdOf, HOME } from "./crowd.js";

const KEY = {
  shape: "clear",
  hit: "colliding",
  unknown: "not checked",
  selected: "selected",
  faint: "cell of the broad phase",
};

const view = document.querySelector("#pairs-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const stage = new Stage(view, KEY, { onSelect: draw, onDrag: move });
let shapes;
/** Undefined without an answer. */
let colliding;
let cells = [];

export const refresh = exchange.updater(
  async () => {
    const asked = shapes;
    const request = { route: "v1/pairs", json: { broadPhase: controls.broadPhase.value, shapes: asked } };
    const [answer, drawnCells] = await Promise.all([
      exchange.ask(request),
      controls.cells.checked ? cellsOf(request) : [],
    ]);
    colliding = new Set(answer.pairs.flatMap(({ a, b }) => [asked[a], asked[b]]));
    cells = drawnCells;
    draw();
    describe(answer);
  },
  () => {
    [colliding, cells] = [undefined, []];
    draw();
    report(view, { headline: "No answer" });
  },
);

export function start() {
  shapes = crowdOf(controls.count.valueAsNumber);
  stage.frame(HOME);
  controls.count.addEventListener("input", shuffle);
  controls.shuffle.addEventListener("click", shuffle);
  controls.broadPhase.addEventListener("change", refresh);
  controls.cells.addEventListener("change", refresh);
}

/** The service's picture gives each cell's bounds in the scene's own units. */
async function cellsOf(request) {
  const picture = new DOMParser().parseFromString(await answerAs("svg", request, { cells: true }), "image/svg+xml");
  return [...picture.querySelectorAll("[data-cell]")].map((cell) => {
    const [minX, minY, maxX, maxY] = cell.dataset.cell.split(" ").map(Number);
    return figure(box({ minX, minY, maxX, maxY }), "faint");
  });
}

function shuffle() {
  shapes = crowdOf(controls.count.valueAsNumber);
  stage.selected = undefined;
  refresh();
}

function move(shape, { x, y }) {
  translate(shape, x, y);
  draw();
  refresh();
}

function draw() {
  const styleOf = (shape) => (!colliding ? "unknown" : colliding.has(shape) ? "hit" : "shape");
  const figures = shapes.map((shape) => figure(shape, styleOf(shape), { label: shape.id, item: shape }));
  const { selected } = stage;
  const label = selected && nameOf(selected, "shape", shapes.indexOf(selected));
  stage.show([...cells, ...figures], selected ? [figure(selected, "selected", { label })] : []);
}

function describe({ count, stats }) {
  const share = stats.boundsChecks / stats.possiblePairs;
  view.querySelector("meter.checks").value = share;
  report(view, {
    headline: counted(count, "colliding pair"),
    summary: `Found with ${number(100 * share)}% of the checks that testing every pair takes.`,
    facts: [
      ["shapes, N", number(stats.shapes)],
      ["N(N−1)/2", number(stats.possiblePairs)],
      ["checks made", number(stats.boundsChecks)],
      ["checks passed", number(stats.candidatePairs)],
      ...(controls.cells.checked ? [["cells", number(cells.length)]] : []),
    ],
  });
}
