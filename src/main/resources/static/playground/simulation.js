// The API's example simulations, played by sending each answer's bodies back.

import { examplesOf } from "./api.js";
import { controlsOf, counted, html, number, report, svg, vector } from "./dom.js";
import { ask, updater } from "./exchange.js";
import { dot, outline } from "./shapes.js";

const ROUTE = "v1/simulation/step";
/** Scenes with long steps play faster than their own time rather than in jerks. */
const LEAST_STEPS_PER_SECOND = 40;
/** After a slow answer or a spell in a hidden tab, play goes on rather than catching up. */
const MOST_SECONDS_OWED = 0.25;

const view = document.querySelector("#simulation-view");
const stage = view.querySelector(".stage");
const controls = controlsOf(view);
let examples;
/** The scene as it now stands, with its totals, and the steps that are due but not yet asked for. */
let run;
let animation;

export const refresh = updater(view, async () => {
  if (!examples) await loadExamples();
  const current = run;
  const steps = Math.floor(current.owed);
  current.owed -= steps;
  const json = { solver: controls.solver.value, steps, events: true, ...current.world };
  const answer = await ask({ route: ROUTE, json });
  current.world.bodies = answer.bodies;
  current.steps += answer.steps;
  current.time += answer.time;
  current.collisions += answer.stats.collisions;
  if (current !== run) return;
  draw(current.world, answer.events);
  describe(answer);
  if (answer.atRest && steps > 0) stop();
}, stop);

export function start() {
  controls.play.addEventListener("click", () => (animation ? stop() : play()));
  onceLoaded(controls.step, "click", () => (run.owed = Math.floor(run.owed) + 1));
  onceLoaded(controls.reset, "click", reset);
  onceLoaded(controls.scene, "change", chooseScene);
  controls.solver.addEventListener("change", refresh);
}

export function stop() {
  animation = cancelAnimationFrame(animation);
  controls.play.textContent = "Play";
}

function onceLoaded(control, type, action) {
  control.addEventListener(type, () => {
    stop();
    if (run) action();
    refresh();
  });
}

async function loadExamples() {
  examples = await examplesOf(ROUTE);
  controls.scene.append(...Object.entries(examples).map(([value, { summary }]) => html("option", { value }, summary)));
  chooseScene();
}

function chooseScene() {
  controls.solver.value = examples[controls.scene.value].value.solver ?? "discrete";
  reset();
}

function reset() {
  const { solver, steps, frameEvery, events, untilRest, ...world } = examples[controls.scene.value].value;
  run = { world, owed: 0, steps: 0, time: 0, collisions: 0 };
}

function play() {
  if (!run) return;
  controls.play.textContent = "Pause";
  const rate = Math.max(LEAST_STEPS_PER_SECOND, 1 / (run.world.dt ?? 1));
  let before;
  animation = requestAnimationFrame(function tick(now) {
    animation = requestAnimationFrame(tick);
    run.owed = Math.min(run.owed + (rate * (now - (before ?? now))) / 1000, rate * MOST_SECONDS_OWED);
    before = now;
    if (run.owed >= 1) refresh();
  });
}

function draw({ bodies, obstacles = [], sinks = [], bounds, gravity }, events) {
  const walls = bounds && { type: "aabb", x: bounds.minX, y: bounds.minY, width: bounds.maxX - bounds.minX, height: bounds.maxY - bounds.minY };
  // Whichever way y grows in the scene, things fall down the screen.
  const scene = svg("g", { transform: `scale(1 ${gravity?.y < 0 ? -1 : 1})` },
    ...(walls ? [outline(walls, "walls")] : []),
    ...sinks.map((sink) => outline(sink, "shape sink")),
    ...obstacles.map((obstacle) => outline(obstacle, "shape fixed")),
    ...bodies.flatMap((body, index) => (body.removed ? [] : [outline(body.shape, index ? "shape" : "shape first")])),
    ...events.filter((event) => event.impulse > 0).map((event) => dot(event.point)));
  stage.replaceChildren(scene);
  run.frame ??= stage.getBBox();
  const { x, y, width, height } = run.frame;
  const margin = Math.max(width, height) / 30;
  stage.setAttribute("viewBox", `${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`);
}

function describe({ atRest, bodies, stats }) {
  const removed = bodies.filter((body) => body.removed).length;
  report(view, {
    headline: `Step ${number(run.steps)}`,
    summary: `${counted(run.collisions, "collision")} so far.${atRest ? " Everything is at rest." : ""}`,
    facts: [
      ["time", number(run.time)],
      ["bodies", number(bodies.length - removed)],
      ...(run.world.sinks ? [["sunk", number(removed)]] : []),
      ["kinetic energy", number(stats.kineticEnergy)],
      ["momentum", vector(stats.momentum)],
    ],
  });
}
