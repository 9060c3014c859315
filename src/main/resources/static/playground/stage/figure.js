// A figure is a shape made ready to draw: {outlines, bounds, vertices, style}, and optionally `label`, its text on the
// stage, `title`, its tooltip, and `item`, whatever the view wants back when it is picked.

import { outlinesOf } from "./shapes.js";

/** A circle or a capsule takes about as long to draw as a polygon of this many vertices. */
const ARC_VERTICES = 4;

export const figure = (shape, style, details) => ({ ...measured(outlinesOf(shape)), style, ...details });

/** A figure with each of its outlines changed by `project`. */
export const projected = (original, project) => ({ ...original, ...measured(original.outlines.map(project)) });

function measured(outlines) {
  const bounds = emptyBounds();
  for (const { rings, radius } of outlines) {
    for (const [x, y] of rings[0])
      extend(bounds, { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius });
  }
  const vertices = outlines.reduce((sum, { rings }) => sum + Math.max(ARC_VERTICES, rings[0].length), 0);
  return { outlines, bounds, vertices };
}

export const boundsOf = (figures) => figures.reduce((all, { bounds }) => extend(all, bounds), emptyBounds());

export const centreOf = ({ minX, minY, maxX, maxY }) => ({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 });

/** A place for a label: the middle of a figure or, if that is a polygon, of its widest stretch at that height. */
export function anchorOf({ outlines, bounds }) {
  const { x, y } = centreOf(bounds);
  const crossings = outlines
    .filter(({ closed }) => closed)
    .flatMap(({ rings }) => rings.flatMap((ring) => crossingsOf(ring, y)).sort((a, b) => a - b));
  let widest = [x, x];
  for (let i = 0; i < crossings.length; i += 2) {
    if (crossings[i + 1] - crossings[i] > widest[1] - widest[0]) widest = crossings.slice(i, i + 2);
  }
  return { x: (widest[0] + widest[1]) / 2, y };
}

export const sizeOf = ({ minX, minY, maxX, maxY }) => Math.max(maxX - minX, maxY - minY);

export const intersects = (a, b) => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export const encloses = (a, b) => a.minX <= b.minX && b.maxX <= a.maxX && a.minY <= b.minY && b.maxY <= a.maxY;

const crossingsOf = (ring, y) =>
  ring.flatMap(([x1, y1], index) => {
    const [x2, y2] = ring.at(index - 1);
    return y1 > y === y2 > y ? [] : [x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)];
  });

const emptyBounds = () => ({ minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity });

function extend(bounds, { minX, minY, maxX, maxY }) {
  bounds.minX = Math.min(bounds.minX, minX);
  bounds.minY = Math.min(bounds.minY, minY);
  bounds.maxX = Math.max(bounds.maxX, maxX);
  bounds.maxY = Math.max(bounds.maxY, maxY);
  return bounds;
}
