// How a run looks.

import { figure } from "../stage/figure.js";
import { box, point, segment, toVector, transformOf } from "../stage/shapes.js";

export const KEY = {
  shape: "body",
  second: "kinematic body",
  fixed: "obstacle",
  walls: "walls",
  area: "sink or zone",
  joint: "joint",
  mark: "impact",
  arrow: "throw",
};

export function sceneryOf({ bounds, obstacles = [], sinks = [], zones = [] }) {
  return [
    ...(bounds ? [figure(box(bounds), "walls")] : []),
    ...sinks.map((shape) => figure(shape, "area")),
    ...zones.map(({ shape }) => figure(shape, "area", { label: shape.id })),
    ...obstacles.map((shape) => figure(shape, "fixed")),
  ];
}

/** A free body has its position in the list as its `item`. A kinematic one has none: once thrown, it would never stop. */
export function bodiesOf(run) {
  return run.world.bodies.flatMap(({ shape, removed, kinematic }, item) => {
    if (removed) return [];
    return kinematic
      ? figure(run.shapeOf(item), "second")
      : figure(run.shapeOf(item), "shape", { item, title: shape.id });
  });
}

/** A radius on each rigid circle, whose turning would not show otherwise. */
export function spokesOf({ bodies }) {
  return bodies
    .filter(({ shape, position, removed }) => position && !removed && shape.type === "circle")
    .map((body) => figure(segment(body.position, anchorOf(body, [body.shape.radius, 0])), "faint"));
}

export function jointsOf({ world: { bodies }, joints }) {
  return joints.flatMap(({ a, b, anchorA, anchorB }) => {
    const ends = [anchorOf(bodies[a], anchorA), b === undefined ? toVector(anchorB) : anchorOf(bodies[b], anchorB)];
    return [segment(...ends), ...ends.map(point)].map((shape) => figure(shape, "joint"));
  });
}

export const impactsOf = ({ events = [] }) =>
  events.filter(({ impulse }) => impulse > 0).map((event) => figure(point(event.point), "mark"));

function anchorOf({ position, angleDegrees }, offset) {
  const local = toVector(offset);
  const [x, y] = transformOf({ ...position, angleDegrees })([local.x, local.y]);
  return { x, y };
}
