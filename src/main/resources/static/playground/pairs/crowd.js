// A random scene of small shapes, most of them in two clusters. The quadtree divides a cell again only when about a
// hundred shapes are in it, so the clusters grow denser, and their shapes smaller, toward their middles.

export const HOME = { minX: 10, minY: 10, maxX: 790, maxY: 430 };

/** In opposite corners, so that the first division leaves each in one cell. */
const [WEST, EAST] = [
  { x: 105, y: 72 },
  { x: 695, y: 366 },
];
const CLUSTER_BY_TURN = [WEST, EAST, WEST, EAST, undefined];
const CLUSTER_RADIUS = { x: 90, y: 56 };

export function crowdOf(count) {
  const size = 130 / Math.sqrt(count);
  const crowd = Array.from({ length: count - 1 }, (_, index) => {
    const cluster = CLUSTER_BY_TURN[index % CLUSTER_BY_TURN.length];
    return cluster ? nearTo(cluster, size) : smallShape(between(14, 776), between(14, 416), size);
  });
  return [...crowd, { type: "circle", id: "drag me", x: 400, y: 220, radius: 42 }];
}

function nearTo({ x, y }, size) {
  const [share, angle] = [between(0.1, 1), between(0, 2 * Math.PI)];
  const [dx, dy] = [CLUSTER_RADIUS.x * Math.cos(angle), CLUSTER_RADIUS.y * Math.sin(angle)];
  return smallShape(x + share * dx, y + share * dy, 0.55 * size * Math.sqrt(share));
}

function smallShape(x, y, size) {
  const place = { x: tenths(x), y: tenths(y) };
  const length = (factor) => tenths(factor * size * between(0.5, 1));
  return Math.random() < 0.5
    ? { type: "circle", ...place, radius: length(1) }
    : { type: "aabb", ...place, width: length(2), height: length(2) };
}

const tenths = (value) => Math.round(10 * value) / 10;

const between = (min, max) => min + Math.random() * (max - min);
