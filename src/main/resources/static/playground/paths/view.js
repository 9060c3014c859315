// Movers on timed paths, with a slider for the time and the conflicts that the API finds.

import { chosenExample } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { button, controlsOf, html, report } from "../common/dom.js";
import { counted, nameOf, number } from "../common/format.js";
import { Player } from "../common/player.js";
import { boundsOf, figure } from "../stage/figure.js";
import { placed, point, translate } from "../stage/shapes.js";
import { Stage } from "../stage/stage.js";
import { poseAt, spanOf } from "./schedule.js";

const ROUTE = "v1/paths";
const KEY = {
  shape: "mover",
  hit: "in conflict now",
  fixed: "obstacle",
  second: "waypoint",
  mark: "where a conflict starts",
};
/** How long a whole schedule takes to play, whatever its own units. */
const PLAY_SECONDS = 8;

const view = document.querySelector("#paths-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const stage = new Stage(view, KEY, { onSelect: () => scene && draw(), onDrag: move });
const player = new Player(controls.play, advance);
let scene;
let span;
let conflicts = [];
/** Kept apart from the slider, which rounds. */
let time;

export const refresh = exchange.updater(
  async () => {
    if (!scene) await load();
    const asked = scene;
    const answer = await exchange.ask({
      route: ROUTE,
      json: { ...asked, clearance: controls.clearance.valueAsNumber || 0, idle: controls.idle.value },
    });
    if (asked !== scene) return;
    list(answer.conflicts);
    const summary = conflicts.length ? "Choose one to go to its start." : "Everything keeps its distance.";
    report(view, { headline: counted(conflicts.length, "conflict"), hit: conflicts.length > 0, summary });
  },
  () => {
    if (scene) list([]);
    report(view, { headline: "No answer" });
  },
);

export function start() {
  controls.scene.addEventListener("change", reset);
  controls.reset.addEventListener("click", reset);
  controls.clearance.addEventListener("input", refresh);
  controls.idle.addEventListener("change", refresh);
  controls.time.addEventListener("input", () => seek(controls.time.valueAsNumber));
  controls.play.addEventListener("click", () => (player.playing ? stop() : play()));
}

export const stop = () => player.pause();

function reset() {
  stop();
  scene = undefined;
  refresh();
}

async function load() {
  scene = await chosenExample(ROUTE, controls.scene);
  span = spanOf(scene.movers);
  [time, stage.selected] = [span.start, undefined];
  controls.clearance.value = scene.clearance ?? 0;
  controls.idle.value = scene.idle ?? "absent";
  Object.assign(controls.time, { min: span.start, max: span.end, step: (span.end - span.start) / 500 });
  list([]);
  const visited = scene.movers.flatMap(({ shape, path }) => path.map((waypoint) => placed(shape, waypoint)));
  stage.frame(boundsOf([...visited, ...(scene.obstacles ?? [])].map((shape) => figure(shape))));
}

function play() {
  if (!scene) return;
  if (time >= span.end) time = span.start;
  player.play();
}

function advance(seconds) {
  time = Math.min(time + ((span.end - span.start) * seconds) / PLAY_SECONDS, span.end);
  if (time === span.end) stop();
  draw();
}

function seek(to) {
  stop();
  time = to;
  if (scene) draw();
}

function move(waypoint, { x, y }) {
  translate(waypoint, x, y);
  draw();
  refresh();
}

function list(found) {
  conflicts = found.toSorted((first, second) => first.start - second.start);
  view.querySelector(".choices").replaceChildren(...conflicts.map(choiceOf));
  view.querySelector(".spans").replaceChildren(...conflicts.map(barOf));
  draw();
}

function choiceOf({ a, b, kind, idA, idB, start, end }) {
  const names = `${nameOf({ id: idA }, "mover", a)} and ${nameOf({ id: idB }, kind, b)}`;
  return button(
    {},
    () => seek(start),
    html("span", {}, names),
    html("small", {}, `${number(start)} to ${number(end)}`),
  );
}

/** A conflict's stretch of the slider. */
function barOf({ start, end }) {
  const percent = (duration) => `${(100 * duration) / (span.end - span.start)}%`;
  const bar = html("i", {});
  Object.assign(bar.style, { left: percent(start - span.start), width: percent(end - start) });
  return bar;
}

function draw() {
  const { movers, obstacles = [] } = scene;
  const current = conflicts.filter(({ start, end }) => start <= time && time <= end);
  const isHit = (kind, index) =>
    current.some((each) => (kind === "mover" && each.a === index) || (each.kind === kind && each.b === index));
  const moving = movers.flatMap(({ shape, path, idle = controls.idle.value }, index) => {
    const pose = poseAt(path, time, idle);
    return pose ? [figure(placed(shape, pose), isHit("mover", index) ? "hit" : "shape", { label: shape.id })] : [];
  });
  const fixed = obstacles.map((shape, index) =>
    figure(shape, isHit("obstacle", index) ? "hit" : "fixed", { label: shape.id }),
  );
  const marks = [
    ...conflicts.map((conflict) => figure(point(conflict.point), "mark")),
    ...(stage.selected ? [figure(point(stage.selected), "selected")] : []),
  ];
  stage.show([...movers.flatMap(routeOf), ...moving, ...fixed], marks);
  controls.time.value = time;
  controls.now.value = number(time);
}

function routeOf({ shape, path }, index) {
  const titleOf = (waypoint) => `${nameOf(shape, "mover", index)} at ${number(waypoint.time)}`;
  const waypoints = path.map((waypoint) =>
    figure(point(waypoint), "second", { item: waypoint, title: titleOf(waypoint) }),
  );
  return [figure({ type: "polyline", points: path.map(({ x, y }) => [x, y]) }, "faint"), ...waypoints];
}
