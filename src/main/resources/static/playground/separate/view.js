// Shapes that are pushed apart. A drag moves where a shape is wanted, and the API says where it fits.

import { chosenExample } from "../api/description.js";
import { Exchange } from "../api/exchange.js";
import { controlsOf, report } from "../common/dom.js";
import { counted, nameOf, number, vector } from "../common/format.js";
import { centreOf, figure } from "../stage/figure.js";
import { box, segment, translate } from "../stage/shapes.js";
import { Stage } from "../stage/stage.js";

const ROUTE = "v1/separate";
const KEY = {
  ghost: "as sent",
  shape: "separated",
  hit: "not fully separated",
  arrow: "move",
  fixed: "obstacle",
  walls: "bounds",
};

const view = document.querySelector("#separate-view");
const controls = controlsOf(view);
const exchange = new Exchange(view);
const stage = new Stage(view, KEY, { onSelect: () => scene && draw(), onDrag: move });
let scene;
let answer;

export const refresh = exchange.updater(
  async () => {
    if (!scene) await load();
    const asked = scene;
    const result = await exchange.ask({
      route: ROUTE,
      json: { ...asked, clearance: controls.clearance.valueAsNumber || 0 },
    });
    if (asked !== scene) return;
    answer = result;
    draw();
    describe();
  },
  () => {
    answer = undefined;
    if (scene) draw();
    report(view, { headline: "No answer" });
  },
);

export function start() {
  controls.scene.addEventListener("change", reset);
  controls.reset.addEventListener("click", reset);
  controls.clearance.addEventListener("input", refresh);
}

function reset() {
  scene = undefined;
  refresh();
}

async function load() {
  [scene, answer, stage.selected] = [await chosenExample(ROUTE, controls.scene), undefined, undefined];
  controls.clearance.value = scene.clearance ?? 0;
  draw();
  stage.frame();
}

function move(index, { x, y }) {
  translate(scene.shapes[index], x, y);
  draw();
  refresh();
}

function draw() {
  const { shapes, obstacles = [], bounds } = scene;
  const { selected } = stage;
  const sent = shapes.map((shape, item) => figure(shape, "ghost", { item }));
  const moved = (answer?.shapes ?? []).map((shape, item) =>
    figure(shape, answer.separated ? "shape" : "hit", { label: shape.id, item }),
  );
  const arrows = moved
    .filter(({ item }) => lengthOf(answer.deltas[item]) > 0)
    .map(({ item, bounds }) => figure(segment(centreOf(sent[item].bounds), centreOf(bounds)), "arrow"));
  const fixed = obstacles.map((shape) => figure(shape, "fixed", { label: shape.id }));
  const chosen = selected === undefined ? [] : [figure((answer ?? scene).shapes[selected], "selected")];
  stage.show([...(bounds ? [figure(box(bounds), "walls")] : []), ...fixed, ...sent, ...arrows, ...moved], chosen);
}

function describe() {
  const { separated, remaining, deltas } = answer;
  const lengths = deltas.map(lengthOf).filter((length) => length > 0);
  report(view, {
    headline: separated ? "Separated" : `${counted(remaining, "pair")} left`,
    hit: !separated,
    summary: lengths.length
      ? `${counted(lengths.length, "shape")} moved, by at most ${number(Math.max(...lengths))}.`
      : "Nothing had to move.",
    facts: deltas.map((delta, index) => [nameOf(scene.shapes[index], "shape", index), vector(delta)]),
  });
}

const lengthOf = ({ x, y }) => Math.hypot(x, y);
