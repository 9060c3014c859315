// Shapes to add, drag and edit. Every collision is marked, and the selected shape's deepest is described.

import { answerTo } from "../api/client.js";
import { Exchange } from "../api/exchange.js";
import { button, controlsOf, option, report } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { contactFacts, contactMarks } from "../stage/contact.js";
import { figure } from "../stage/figure.js";
import { placed, translate } from "../stage/shapes.js";
import { Stage } from "../stage/stage.js";
import { Inspector } from "./inspector.js";
import { firstScene, HOME, loadScene, newShape, saveScene, TYPES, watchScene } from "./scene.js";

const KEY = {
  shape: "clear",
  hit: "colliding",
  unknown: "not checked",
  selected: "selected",
  mark: "contact",
  ghost: "gap, or where the push leads",
};

const view = document.querySelector("#overlap-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const inspector = new Inspector(view.querySelector("fieldset"), edited);
const stage = new Stage(view, KEY, { onSelect: select, onDrag: move });
let shapes;
/** What the last answers said, if anything: the ids of the shapes that collide, and the marks of their contacts. */
let verdict;

export const refresh = exchange.updater(async () => {
  if (inspector.unread.length > 0) return withdraw(inspector.unread);
  // A copy, so that all three requests are about one moment of a drag.
  const asked = structuredClone(shapes);
  const b = asked[shapes.indexOf(stage.selected)];
  const touching = controls.touching.value;
  const { pairs } = await exchange.ask({ route: "v1/pairs", json: { shapes: asked, touching, detail: "contacts" } });
  if (!b) return conclude(pairs, pairs.flatMap(contactMarks), sceneReport(pairs));
  const partners = partnersOf(b, asked, pairs);
  const a = partners[0] ?? (await nearestTo(b, asked));
  const contact = await answerTo({ route: "v1/overlap", json: { a, b, touching } });
  const others = pairs.filter((pair) => ![a, b].every((shape) => shape === asked[pair.a] || shape === asked[pair.b]));
  const marks = [...others.flatMap(contactMarks), ...contactMarks(contact), ...freed(b, contact)];
  conclude(pairs, marks, contactReport(contact, a.id, b.id, partners.slice(1), pairs.length - partners.length));
}, refuse);

export function start() {
  view.querySelector(".adders").append(...TYPES.map((type) => button({ value: type }, () => add(type), type)));
  controls.touching.addEventListener("change", refresh);
  controls.shape.addEventListener("change", () => select(shapes.find(({ id }) => id === controls.shape.value)));
  controls.remove.addEventListener("click", remove);
  controls.reset.addEventListener("click", reset);
  view.querySelector(".surface").addEventListener("keydown", (event) => event.key === "Delete" && remove());
  watchScene(() => open(loadScene()));
  open(loadScene());
}

/** The shapes that `shape` collides with, deepest first. */
function partnersOf(shape, asked, pairs) {
  const index = asked.indexOf(shape);
  const own = pairs.filter(({ a, b }) => a === index || b === index);
  return own.sort((first, second) => second.depth - first.depth).map(({ a, b }) => asked[a === index ? b : a]);
}

async function nearestTo(shape, asked) {
  const others = asked.filter((other) => other !== shape);
  const { results } = await answerTo({ route: "v1/nearest", json: { shapes: others, queries: [{ shape }] } });
  return others[results[0].hits[0].index];
}

function open(scene) {
  shapes = scene;
  stage.frame(HOME);
  stage.keepInSight(shapes.map((shape) => figure(shape)));
  select(shapes.at(-1));
}

function reset() {
  open(firstScene());
  saveScene(shapes);
}

function add(type) {
  shapes.push(newShape(type, shapes));
  select(shapes.at(-1));
  edited();
  view.querySelector(".surface").focus();
}

function remove() {
  if (controls.remove.disabled) return;
  shapes.splice(shapes.indexOf(stage.selected), 1);
  select(undefined);
  edited();
}

function select(shape) {
  stage.selected = shape;
  const choices = shapes.map(({ id, type }) => option(id, `${id} (${type})`));
  controls.shape.replaceChildren(option("", "nothing selected"), ...choices);
  controls.shape.value = shape?.id ?? "";
  controls.remove.disabled = !shape || shapes.length <= 2;
  inspector.show(shape);
  draw();
  refresh();
}

function move(shape, { x, y }) {
  inspector.show(translate(shape, x, y));
  changed();
}

/** After a change that was not made on the stage, and so may lie anywhere. */
function edited() {
  const watched = shapes.filter((shape) => shape === stage.selected || !stage.isMovedByUser);
  stage.keepInSight(watched.map((shape) => figure(shape)));
  changed();
}

function changed() {
  saveScene(shapes);
  draw();
  refresh();
}

function conclude(pairs, marks, description) {
  if (inspector.unread.length > 0) return;
  verdict = { colliding: new Set(pairs.flatMap((pair) => [pair.idA, pair.idB])), marks };
  inspector.flag([]);
  draw();
  report(view, description);
}

function draw() {
  const styleOf = (shape) => (verdict.colliding.has(shape.id) ? "hit" : "shape");
  const scene = shapes.map((shape) =>
    figure(shape, verdict ? styleOf(shape) : "unknown", { label: shape.id, item: shape }),
  );
  stage.show(scene, [...(stage.selected ? [figure(stage.selected, "selected")] : []), ...(verdict?.marks ?? [])]);
}

function freed(shape, { relation, normal, depth }) {
  return relation === "overlapping"
    ? [figure(placed(shape, { x: normal.x * depth, y: normal.y * depth }), "ghost")]
    : [];
}

function sceneReport(pairs) {
  const names = pairs.map(({ idA, idB }) => `${idA} and ${idB}`).join("; ");
  return {
    headline: pairs.length > 0 ? counted(pairs.length, "collision") : "No collision",
    hit: pairs.length > 0,
    summary: `${names && `Between ${names}. `}Select a shape to see its contact.`,
  };
}

function contactReport(contact, a, b, furtherPartners, furtherPairs) {
  const { collides, relation, distance, depth } = contact;
  const sentences = [
    relation === "separate" && `${b} is ${number(distance)} away from ${a}.`,
    relation === "touching" && `${b} touches ${a}, which ${collides ? "counts" : "does not count"} as a collision.`,
    relation === "overlapping" && `${b} overlaps ${a}. Moving it ${number(depth)} along the arrow frees it.`,
    furtherPartners.length > 0 && `It also collides with ${furtherPartners.map(({ id }) => id).join(", ")}.`,
    furtherPairs > 0 && `Among the other shapes: ${counted(furtherPairs, "collision")}.`,
  ];
  const headline = collides ? "Collision" : furtherPairs > 0 ? "Collision elsewhere" : "No collision";
  const summary = sentences.filter(Boolean).join(" ");
  return { headline, hit: collides || furtherPairs > 0, summary, facts: contactFacts(contact) };
}

/** Shows the API's objections to a shape at its fields. */
function refuse({ problem, request }) {
  const violations = (problem.errors ?? []).flatMap(({ pointer, detail }) => {
    const [, index, field] = /^\/shapes\/(\d+)(?:\/(\w+))?/.exec(pointer) ?? [];
    return index ? [{ id: request.json.shapes[index].id, field, detail }] : [];
  });
  const atField = ({ id, field, detail }) =>
    id === stage.selected?.id ? [field ?? "points", detail] : [undefined, `${id}: ${detail}`];
  withdraw(violations.map(atField));
  return violations.length > 0;
}

function withdraw(violations) {
  verdict = undefined;
  inspector.flag(violations);
  draw();
  report(view, { headline: "No verdict", summary: violations.length > 0 ? "A shape needs mending; see below." : "" });
}
