// Every colliding pair of a crowd, with the cells that spare the broad phase most of its checks.

import { pictureOf } from "./api.js";
import { controlsOf, counted, number, report, svg } from "./dom.js";
import { ask, updater } from "./exchange.js";
import { Piece } from "./piece.js";

const view = document.querySelector("#pairs-view");
const stage = view.querySelector(".stage");
const controls = controlsOf(view);
const cells = svg("g", { class: "cells" });
const layer = svg("g", { class: "pieces" });
let pieces = [];

export const refresh = updater(view, async () => {
  const asked = pieces;
  const request = { route: "v1/pairs", json: { broadPhase: controls.broadPhase.value, shapes: asked.map((piece) => piece.shape) } };
  const [answer, drawnCells] = await Promise.all([ask(request), controls.cells.checked ? cellsOf(request) : []]);
  const colliding = new Set(answer.pairs.flatMap(({ a, b }) => [a, b]));
  asked.forEach((piece, index) => (piece.hit = colliding.has(index)));
  cells.replaceChildren(...drawnCells);
  describe(answer);
}, () => report(view, { headline: "No answer" }));

export function start() {
  stage.append(cells, layer);
  scatter();
  controls.count.addEventListener("input", reshuffle);
  controls.shuffle.addEventListener("click", reshuffle);
  controls.broadPhase.addEventListener("change", refresh);
  controls.cells.addEventListener("change", refresh);
}

/** The service's picture gives each cell's bounds in the scene's own units. */
async function cellsOf(request) {
  const picture = new DOMParser().parseFromString(await pictureOf(request, { cells: true }), "image/svg+xml");
  return [...picture.querySelectorAll("[data-cell]")].map((cell) => {
    const [minX, minY, maxX, maxY] = cell.dataset.cell.split(" ");
    return svg("path", { d: `M${minX} ${minY}H${maxX}V${maxY}H${minX}z` });
  });
}

function reshuffle() {
  scatter();
  refresh();
}

function scatter() {
  const count = controls.count.valueAsNumber;
  const clusters = [between(120, 220), between(580, 680)].map((x) => ({ x, y: between(100, 340) }));
  const crowd = Array.from({ length: count - 1 }, (_, index) => smallShape(clusters[index % 5], 95 / Math.sqrt(count)));
  layer.replaceChildren();
  const large = { type: "circle", id: "drag me", x: 400, y: 220, radius: 42 };
  pieces = [...crowd, large].map((shape) => new Piece(shape, stage, refresh));
}

function smallShape(cluster, size) {
  const spread = () => between(-55, 55) + between(-55, 55);
  const x = Math.round(cluster ? cluster.x + spread() : between(14, 776));
  const y = Math.round(cluster ? cluster.y + 0.8 * spread() : between(14, 416));
  const length = (factor) => Math.round(10 * factor * size * between(0.5, 1)) / 10;
  return Math.random() < 0.5
    ? { type: "circle", x, y, radius: length(1) }
    : { type: "aabb", x, y, width: length(2), height: length(2) };
}

const between = (least, most) => least + Math.random() * (most - least);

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
      ...(controls.cells.checked ? [["cells", number(cells.childElementCount)]] : []),
    ],
  });
}
