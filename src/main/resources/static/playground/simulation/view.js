// The API's example simulations, played by sending each answer's bodies back. A drag throws a body.

import { chosenExample } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, number, vector } from "../common/format.js";
import { Player } from "../common/player.js";
import { boundsOf, figure } from "../stage/figure.js";
import { segment, toVector } from "../stage/shapes.js";
import { Stage } from "../stage/stage.js";
import { bodiesOf, impactsOf, jointsOf, KEY, sceneryOf, spokesOf } from "./figures.js";
import { ROUTE, Run } from "./run.js";

const SOLVERS = {
  discrete:
    "Moves, then pushes apart. Quick, but stacks are soft and never quite rest, and fast bodies pass through things.",
  textbook: "The bouncing-balls loop of tutorials, quirks included. It is not made for stacks or fast bodies.",
  continuous: "Finds each impact's exact time, so nothing tunnels and piles settle. Bodies do not turn.",
  rigid: "Bodies turn, rub and may be jointed, and nothing tunnels. They bounce only if the scene gives a restitution.",
};
/** Scenes with long steps play faster than their own time rather than in jerks. */
const MIN_STEPS_PER_SECOND = 40;
/** After a slow answer, play goes on rather than catching up. */
const MAX_SECONDS_OWED = 0.25;
/** A thrown body sets off at the speed that covers the drag in this many seconds of play. */
const THROW_SECONDS = 0.3;
/** An arrow key throws as a drag of this many of its steps would. */
const KEY_THROW_STEPS = 12;

const view = document.querySelector("#simulation-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const stage = new Stage(view, KEY, { onSelect: () => run && draw(), onDrag: aim, onDrop: release, onNudge: nudge });
const player = new Player(controls.play, advance);
let run;
/** The bounds of the run's first picture. */
let home;
/** Whether the next run takes its scene's own solver. */
let isNewScene = true;
/** The drag so far on the selected body. */
let drag;

export const refresh = exchange.updater(
  async (isStale) => {
    if (!run) await load(isStale);
    const current = run;
    const steps = Math.floor(current?.owed ?? 0);
    if (steps === 0) return current?.steps === 0 ? exchange.ask(current.wholeRequest) : undefined;
    current.owed -= steps;
    await current.advance(steps, (request) => exchange.ask(request));
    if (current !== run) return;
    draw();
    if (ending()) stop();
  },
  () => {
    stop();
    if (run) return;
    stage.show([]);
    report(view, { headline: "No answer" });
  },
);

export function start() {
  controls.play.addEventListener("click", () => (player.playing ? stop() : play()));
  controls.step.addEventListener("click", step);
  controls.reset.addEventListener("click", reset);
  controls.solver.addEventListener("change", reset);
  controls.scene.addEventListener("change", () => {
    isNewScene = true;
    reset();
  });
}

export const stop = () => player.pause();

function reset() {
  stop();
  run = undefined;
  refresh();
}

async function load(isStale) {
  const example = await chosenExample(ROUTE, controls.scene);
  if (isNewScene) controls.solver.value = example.solver ?? "continuous";
  isNewScene = false;
  // The other solvers refuse what makes a scene rigid: turning, friction, joints and zones.
  controls.solver.disabled = example.solver === "rigid";
  const only = controls.solver.disabled ? " No other solver can run this scene." : "";
  view.querySelector(".solver-note").textContent = SOLVERS[controls.solver.value] + only;
  const loaded = await Run.of(example, controls.solver.value);
  if (isStale()) return;
  [run, stage.selected, drag] = [loaded, undefined, undefined];
  home = boundsOf([...sceneryOf(run.world), ...bodiesOf(run), ...jointsOf(run)]);
  // Whichever way y grows in the scene, things fall down the screen.
  stage.yUp = toVector(run.world.gravity).y < 0;
  stage.frame(home);
  draw();
}

function play() {
  if (!run) return;
  if (run.steps > 0 && ending()) reset();
  player.play();
}

function step() {
  stop();
  if (run) run.owed = Math.floor(run.owed) + 1;
  refresh();
}

function advance(seconds) {
  if (!run || drag) return;
  run.owed = Math.min(run.owed + stepsPerSecond() * seconds, stepsPerSecond() * MAX_SECONDS_OWED);
  if (run.owed >= 1) refresh();
}

const dt = () => run.world.dt ?? 0.05;

const stepsPerSecond = () => Math.max(MIN_STEPS_PER_SECOND, 1 / dt());

function aim(index, { x, y }) {
  drag = { x: x + (drag?.x ?? 0), y: y + (drag?.y ?? 0) };
  if (run) draw();
}

function release(index, kept) {
  if (kept && drag) hurl(index, drag);
  [stage.selected, drag] = [undefined, undefined];
  if (run) draw();
}

function nudge(index, { x, y }) {
  hurl(index, { x: x * KEY_THROW_STEPS, y: y * KEY_THROW_STEPS });
}

function hurl(index, { x, y }) {
  if (!run) return;
  const time = THROW_SECONDS * stepsPerSecond() * dt();
  run.throw(index, { x: Number((x / time).toPrecision(3)), y: Number((y / time).toPrecision(3)) });
  player.play();
}

/** Why there is nothing more to watch, if that is so. */
function ending() {
  if (run.steps === 0 || run.hasThrows) return undefined;
  if (run.answer.atRest) return "Everything is at rest.";
  if (run.world.bodies.every(({ removed, kinematic }) => removed || kinematic)) return "No free body is left.";
  return run.isDeserted(home) ? "All that moved freely has left the scene." : undefined;
}

function draw() {
  const { world, answer } = run;
  const { selected } = stage;
  const bodies = bodiesOf(run);
  const marks = impactsOf(answer);
  if (selected !== undefined) marks.push(figure(run.shapeOf(selected), "selected"));
  if (drag && selected !== undefined) {
    const from = run.centreOf(selected);
    marks.push(figure(segment(from, { x: from.x + drag.x, y: from.y + drag.y }), "arrow"));
  }
  stage.show([...sceneryOf(world), ...spokesOf(world), ...bodies, ...jointsOf(run)], marks);
  if (!stage.isMovedByUser) stage.reveal(bodies.filter(({ item }) => item !== undefined && !run.hasLeft(item, home)));
  describe(bodies.length);
}

function describe(present) {
  const { bodies, stats } = run.answer;
  report(view, {
    headline: `Step ${number(run.steps)}`,
    summary:
      run.steps === 0
        ? "The request below runs the whole scene in one call."
        : `${counted(run.collisions, "collision")} so far. ${ending() ?? ""}`,
    facts: [
      ["time", number(run.time)],
      ["bodies", number(present)],
      ...(present < bodies.length ? [["removed", number(bodies.length - present)]] : []),
      ["kinetic energy", number(stats.kineticEnergy)],
      ["momentum", vector(stats.momentum)],
    ],
  });
}
