// How the API's shapes look and move on a stage. Whether they collide is never worked out here.

import { svg } from "./dom.js";

/** One shape of each type, about the origin. */
export const SAMPLES = {
  aabb: { x: -70, y: -45, width: 140, height: 90 },
  circle: { x: 0, y: 0, radius: 55 },
  obb: { centerX: 0, centerY: 0, width: 150, height: 70, angleDegrees: 30 },
  capsule: { x1: -45, y1: 25, x2: 45, y2: -25, radius: 28 },
  polygon: { points: [[-70, -55], [-25, -55], [-25, 5], [25, 5], [25, -55], [70, -55], [70, 55], [-70, 55]] },
  segment: { x1: -70, y1: -40, x2: 70, y2: 40 },
  polyline: { points: [[-80, 30], [-30, -30], [20, 30], [80, -30]] },
  point: { x: 0, y: 0 },
};

const ALONG_X = ["x", "x1", "x2", "centerX"];
const ALONG_Y = ["y", "y1", "y2", "centerY"];
const THIN = ["point", "segment", "polyline"];

export function translate(shape, dx, dy) {
  // Rounding keeps sums such as 0.1 + 0.2 short in the request.
  const sum = (value, change) => Math.round((value + change) * 1000) / 1000;
  ALONG_X.filter((field) => field in shape).forEach((field) => (shape[field] = sum(shape[field], dx)));
  ALONG_Y.filter((field) => field in shape).forEach((field) => (shape[field] = sum(shape[field], dy)));
  if (shape.points) shape.points = shape.points.map(([x, y]) => [sum(x, dx), sum(y, dy)]);
  return shape;
}

export function outline(shape, style = "shape") {
  const kind = `${THIN.includes(shape.type) ? "thin " : ""}${shape.type}`;
  const turn = shape.type === "obb" ? { transform: `rotate(${shape.angleDegrees} ${shape.centerX} ${shape.centerY})` } : {};
  return svg("path", { class: `${style} ${kind}`, d: PATHS[shape.type](shape), ...turn });
}

export const line = (from, to, style) => svg("path", { class: style, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });

export const dot = (at) => line(at, at, "dot");

const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

function capsule({ x1, y1, x2, y2, radius }) {
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const [dx, dy] = [radius * Math.sin(angle), -radius * Math.cos(angle)];
  const arc = `A${radius} ${radius} 0 0 1`;
  return `M${x1 + dx} ${y1 + dy}L${x2 + dx} ${y2 + dy}${arc} ${x2 - dx} ${y2 - dy}L${x1 - dx} ${y1 - dy}${arc} ${x1 + dx} ${y1 + dy}z`;
}

const PATHS = {
  point: ({ x, y }) => `M${x} ${y}h0`,
  circle: ({ x, y, radius }) => capsule({ x1: x, y1: y, x2: x, y2: y, radius }),
  aabb: ({ x, y, width, height }) => box(x, y, width, height),
  obb: ({ centerX, centerY, width, height }) => box(centerX - width / 2, centerY - height / 2, width, height),
  segment: ({ x1, y1, x2, y2 }) => `M${x1} ${y1}L${x2} ${y2}`,
  capsule,
  polyline: ({ points }) => `M${points.join("L")}`,
  polygon: ({ points, holes = [] }) => [points, ...holes].map((ring) => `M${ring.join("L")}z`).join(""),
};
