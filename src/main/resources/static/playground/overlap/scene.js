// The Overlap view's shapes, which the browser keeps from one visit to the next.

import { outlinesOf, translate } from "../stage/shapes.js";

const STORAGE_KEY = "hitbox.overlap";

/** One shape of each type, about the origin. */
const SAMPLES = {
  aabb: { x: -70, y: -45, width: 140, height: 90 },
  circle: { x: 0, y: 0, radius: 55 },
  obb: { centerX: 0, centerY: 0, width: 150, height: 70, angleDegrees: 30 },
  capsule: { x1: -45, y1: 25, x2: 45, y2: -25, radius: 28 },
  polygon: {
    points: [
      [-70, -55],
      [-25, -55],
      [-25, 5],
      [25, 5],
      [25, -55],
      [70, -55],
      [70, 55],
      [-70, 55],
    ],
  },
  segment: { x1: -70, y1: -40, x2: 70, y2: 40 },
  polyline: {
    points: [
      [-80, 30],
      [-30, -30],
      [20, 30],
      [80, -30],
    ],
  },
  point: { x: 0, y: 0 },
  compound: {
    x: 0,
    y: 0,
    angleDegrees: 0,
    parts: [
      { type: "aabb", x: -60, y: -10, width: 90, height: 20 },
      { type: "circle", x: 45, y: 0, radius: 30 },
    ],
  },
};

export const TYPES = Object.keys(SAMPLES);

export const HOME = { minX: 24, minY: 24, maxX: 776, maxY: 416 };

export const firstScene = () => [
  { type: "obb", id: "crate", centerX: 280, centerY: 220, width: 240, height: 150, angleDegrees: 20 },
  translate({ type: "polygon", id: "cup", ...SAMPLES.polygon }, 690, 355),
  { type: "circle", id: "ball", x: 470, y: 175, radius: 90 },
];

/** A shape with an id that none of `shapes` has, away from the last few that were added. */
export function newShape(type, shapes) {
  const serial = 1 + Math.max(0, ...shapes.map(({ id }) => Number(id.split("-")[1] ?? 0)));
  return translate(
    { type, id: `${type}-${serial}`, ...SAMPLES[type] },
    100 + ((serial * 530) % 600),
    90 + ((serial - 1) % 3) * 130,
  );
}

export function loadScene() {
  try {
    const shapes = JSON.parse(localStorage.getItem(STORAGE_KEY));
    if (shapes.length >= 2 && shapes.every((shape) => typeof shape.id === "string" && outlinesOf(shape))) return shapes;
  } catch {
    // Nothing is stored, it is not a scene, or storage is switched off.
  }
  return firstScene();
}

/** Calls `onSaved` whenever another tab saves its scene. */
export const watchScene = (onSaved) => addEventListener("storage", ({ key }) => key === STORAGE_KEY && onSaved());

export function saveScene(shapes) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(shapes));
  } catch {
    // Without storage the scene lasts until the page is left.
  }
}
