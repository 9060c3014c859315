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
import { firstScene, HOME, loadScene, newShape, saveScene, TYPES } from "./scene.js";

const KEY = {
  shape: "clear",
  hit: "colliding",
  selected: "selected",
  mark: "contact",
  ghost: "gap, or where the push leads",
};

const view = document.querySelector("#overlap-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const inspector = new Inspector(view.querySelector("fieldset"), edited);
const stage = new Stage(view, KEY, { onSelect: select, onDrag: (shape, by) => move(by), onNudge: move });
let shapes;
let selected;
/** What the last answers said: the ids of the shapes that collide, and the marks of their contacts. */
let verdict = { colliding: new Set(), marks: [] };

export const refresh = exchange.updater(async () => {
  saveScene(shapes);
  if (inspector.unread.length > 0) return withdraw(inspector.unread);
  // A copy, so that all three requests are about one moment of a drag.
  const asked = structuredClone(shapes);
  const b = asked[shapes.indexOf(selected)];
  const touching = controls.touching.value;
  const { pairs } = await answerTo({ route: "v1/pairs", json: { shapes: asked, touching, detail: "contacts" } });
  const partners = partnersOf(b, asked, pairs);
  const a = partners[0] ?? (await nearestTo(b, asked));
  const contact = await exchange.ask({ route: "v1/overlap", json: { a, b, touching } });
  if (inspector.unread.length > 0) return;
  const others = pairs.filter((pair) => ![a, b].every((shape) => shape === asked[pair.a] || shape === asked[pair.b]));
  verdict = {
    colliding: new Set(pairs.flatMap((pair) => [pair.idA, pair.idB])),
    marks: [...others.flatMap(contactMarks), ...contactMarks(contact), ...freed(b, contact)],
  };
  inspector.flag([]);
  draw();
  describe(contact, a.id, b.id, partners.slice(1), pairs.length - partners.length);
}, refuse);

export function start() {
  view.querySelector(".adders").append(...TYPES.map((type) => button({ value: type }, () => add(type), type)));
  controls.touching.addEventListener("change", refresh);
  controls.shape.addEventListener("change", () => select(shapes[controls.shape.selectedIndex]));
  controls.remove.addEventListener("click", remove);
  controls.reset.addEventListener("click", () => open(firstScene()));
  view.querySelector(".surface").addEventListener("keydown", (event) => event.key === "Delete" && remove());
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
  select(shapes.at(-1));
  stage.reveal(shapes.map((shape) => figure(shape)));
}

function add(type) {
  shapes.push(newShape(type, shapes));
  select(shapes.at(-1));
  view.querySelector(".surface").focus();
}

function remove() {
  if (controls.remove.disabled) return;
  shapes.splice(shapes.indexOf(selected), 1);
  select(shapes.at(-1));
}

function select(shape) {
  if (!shape || shape === selected) return;
  selected = shape;
  controls.shape.replaceChildren(...shapes.map(({ id, type }) => option(id, `${id} (${type})`)));
  controls.shape.selectedIndex = shapes.indexOf(shape);
  controls.remove.disabled = shapes.length <= 2;
  inspector.show(shape);
  draw();
  refresh();
}

function move({ x, y }) {
  inspector.show(translate(selected, x, y));
  edited();
  return true;
}

function edited() {
  stage.keepInSight(figure(selected));
  draw();
  refresh();
}

function draw() {
  const styleOf = (shape) => (verdict.colliding.has(shape.id) ? "hit" : "shape");
  const scene = shapes.map((shape) => figure(shape, styleOf(shape), { label: shape.id, item: shape }));
  stage.show(scene, [figure(selected, "selected"), ...verdict.marks]);
}

function freed(shape, { relation, normal, depth }) {
  return relation === "overlapping"
    ? [figure(placed(shape, { x: normal.x * depth, y: normal.y * depth }), "ghost")]
    : [];
}

function describe(contact, a, b, furtherPartners, furtherPairs) {
  const { collides, relation, distance, depth } = contact;
  const sentences = [
    relation === "separate" && `${b} is ${number(distance)} away from ${a}.`,
    relation === "touching" && `${b} touches ${a}, which ${collides ? "counts" : "does not count"} as a collision.`,
    relation === "overlapping" && `${b} overlaps ${a}. Moving it ${number(depth)} along the arrow frees it.`,
    furtherPartners.length > 0 && `It also collides with ${furtherPartners.map(({ id }) => id).join(", ")}.`,
    furtherPairs > 0 && `Among the other shapes: ${counted(furtherPairs, "collision")}.`,
  ];
  const headline = collides ? "Collision" : furtherPairs > 0 ? `${b} is clear` : "No collision";
  report(view, { headline, hit: collides, summary: sentences.filter(Boolean).join(" "), facts: contactFacts(contact) });
}

/** Shows the API's objections to a shape at its fields. */
function refuse({ problem, request }) {
  const violations = (problem.errors ?? []).flatMap(({ pointer, detail }) => {
    const [, index, field] = /^\/shapes\/(\d+)(?:\/(\w+))?/.exec(pointer) ?? [];
    return index ? [{ id: request.json.shapes[index].id, field, detail }] : [];
  });
  const atField = ({ id, field, detail }) =>
    id === selected.id ? [field ?? "points", detail] : [undefined, `${id}: ${detail}`];
  withdraw(violations.map(atField));
  return violations.length > 0;
}

function withdraw(violations) {
  verdict = { colliding: new Set(), marks: [] };
  inspector.flag(violations);
  draw();
  report(view, { headline: "No verdict", summary: violations.length > 0 ? "A shape needs mending; see below." : "" });
}
