// Shapes to add and drag. The selected one is tested against the one nearest to it.

import { answerTo } from "./api.js";
import { controlsOf, html, number, report, svg, vector } from "./dom.js";
import { ask, updater } from "./exchange.js";
import { inspect } from "./inspector.js";
import { Piece } from "./piece.js";
import { dot, line, outline, SAMPLES, translate } from "./shapes.js";

const view = document.querySelector("#overlap-view");
const stage = view.querySelector(".stage");
const controls = controlsOf(view);
const marks = svg("g", { class: "marks" });
const pieces = [];
let added = 0;
let selected;

export const refresh = updater(view, async () => {
  const b = selected;
  const others = pieces.filter((piece) => piece !== b);
  const a = await nearest(b, others);
  const contact = await ask({ route: "v1/overlap", json: { a: a.shape, b: b.shape, touching: controls.touching.value } });
  pieces.forEach((piece) => (piece.hit = contact.collides && (piece === a || piece === b)));
  marks.replaceChildren(...marksOf(contact, b.shape));
  describe(contact, a.shape.id, b.shape.id);
}, forget);

export function start() {
  stage.append(svg("g", { class: "pieces" }), marks);
  add({ type: "obb", id: "crate", centerX: 280, centerY: 220, width: 240, height: 150, angleDegrees: 20 });
  add(translate({ type: "polygon", id: "cup", ...SAMPLES.polygon }, 690, 355));
  add({ type: "circle", id: "ball", x: 470, y: 175, radius: 90 });
  view.querySelector(".tools").append(...Object.keys(SAMPLES).map(addButton));
  controls.touching.addEventListener("change", refresh);
  controls.remove.addEventListener("click", remove);
  // The view listens, since a listener for focus would make the stage a tab stop of its own.
  view.addEventListener("focusin", ({ target }) => pieces.filter((piece) => piece.element === target).forEach(choose));
}

async function nearest(piece, others) {
  if (others.length === 1) return others[0];
  const json = { shapes: others.map((other) => other.shape), queries: [{ shape: piece.shape }] };
  const { results } = await answerTo({ route: "v1/nearest", json });
  return others[results[0].hits[0].index];
}

function addButton(type) {
  const button = html("button", { value: type }, type);
  button.addEventListener("click", () => {
    const shape = { type, id: `${type}-${++added}`, ...SAMPLES[type] };
    add(translate(shape, 100 + ((added * 530) % 600), 90 + ((added - 1) % 3) * 130)).element.focus();
  });
  return button;
}

function add(shape) {
  const piece = new Piece(shape, stage, () => choose(piece));
  piece.element.addEventListener("pointerdown", () => choose(piece));
  piece.element.addEventListener("keydown", (event) => event.key === "Delete" && remove());
  pieces.push(piece);
  select(piece);
  return piece;
}

function remove() {
  if (controls.remove.disabled) return;
  pieces.splice(pieces.indexOf(selected), 1);
  selected.element.remove();
  pieces.at(-1).element.focus();
}

function choose(piece) {
  select(piece);
  refresh();
}

function select(piece) {
  selected = piece;
  pieces.forEach((other) => other.element.classList.toggle("selected", other === piece));
  controls.remove.disabled = pieces.length <= 2;
  inspect(view.querySelector("fieldset"), piece.shape, () => {
    piece.draw();
    refresh();
  });
}

function marksOf({ relation, pointA, pointB, normal, depth }, moved) {
  const ends = [dot(pointA), dot(pointB)];
  if (relation === "separate") return [line(pointA, pointB, "gap"), ...ends];
  const tip = { x: pointA.x + 36 * normal.x, y: pointA.y + 36 * normal.y };
  const freed = translate({ ...moved }, normal.x * depth, normal.y * depth);
  return [outline(freed, "ghost"), line(pointB, tip, "arrow"), ...ends];
}

function describe({ collides, relation, distance, depth, normal, area, iou }, a, b) {
  const summaries = {
    separate: `${b} is ${number(distance)} away from ${a}.`,
    touching: `${b} touches ${a}, which ${collides ? "counts" : "does not count"} as a collision.`,
    overlapping: `${b} overlaps ${a}. Moving it ${number(depth)} along the arrow frees it.`,
  };
  report(view, {
    headline: collides ? "Collision" : "No collision",
    hit: collides,
    summary: summaries[relation],
    facts: [
      ["relation", relation],
      relation === "separate" ? ["distance", number(distance)] : ["depth", number(depth)],
      ["normal", vector(normal)],
      ["area", number(area)],
      ["iou", number(iou)],
    ],
  });
}

function forget() {
  pieces.forEach((piece) => (piece.hit = false));
  marks.replaceChildren();
  report(view, { headline: "No verdict" });
}
