// The API's shapes as outlines to draw, and as things to move. Whether they collide is never worked out here.

const ALONG_X = ["x", "x1", "x2", "centerX"];
const ALONG_Y = ["y", "y1", "y2", "centerY"];

/** Moves a shape in place. */
export function translate(shape, dx, dy) {
  // Rounding keeps sums such as 0.1 + 0.2 short in the request.
  const sum = (value, change) => Number((value + change).toPrecision(12));
  const moved = (ring) => ring.map(([x, y]) => [sum(x, dx), sum(y, dy)]);
  if (shape.parts) Object.assign(shape, { x: shape.x ?? 0, y: shape.y ?? 0 });
  ALONG_X.filter((field) => field in shape).forEach((field) => (shape[field] = sum(shape[field], dx)));
  ALONG_Y.filter((field) => field in shape).forEach((field) => (shape[field] = sum(shape[field], dy)));
  if (shape.points) shape.points = moved(shape.points);
  if (shape.holes) shape.holes = shape.holes.map(moved);
  return shape;
}

/** A shape turned about the origin, then moved. */
export const placed = (shape, { x, y, angleDegrees }) => ({ type: "compound", parts: [shape], x, y, angleDegrees });

export const point = ({ x, y }) => ({ type: "point", x, y });

export const segment = (from, to) => ({ type: "segment", x1: from.x, y1: from.y, x2: to.x, y2: to.y });

export const box = ({ minX, minY, maxX, maxY }) => ({
  type: "aabb",
  x: minX,
  y: minY,
  width: maxX - minX,
  height: maxY - minY,
});

/** The API takes a vector as {x, y} or as [x, y]. */
export const toVector = (value = [0, 0]) => (Array.isArray(value) ? { x: value[0], y: value[1] } : value);

/** A function that turns an [x, y] about the origin, then moves it. */
export function transformOf({ x = 0, y = 0, angleDegrees = 0 }) {
  const radians = (angleDegrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return ([px, py]) => [x + px * cos - py * sin, y + px * sin + py * cos];
}

/** A shape as a list of {rings, radius, closed}: a filled ring and its holes, or a chain that a radius may thicken. */
export const outlinesOf = (shape) => OUTLINES[shape.type](shape);

const filled = (...rings) => [{ rings, radius: 0, closed: true }];

const chain = (points, radius = 0) => [{ rings: [points], radius, closed: false }];

const corners = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

const OUTLINES = {
  point: ({ x, y }) => chain([[x, y]]),
  circle: ({ x, y, radius }) => chain([[x, y]], radius),
  segment: ({ x1, y1, x2, y2 }) =>
    chain([
      [x1, y1],
      [x2, y2],
    ]),
  capsule: ({ x1, y1, x2, y2, radius }) =>
    chain(
      [
        [x1, y1],
        [x2, y2],
      ],
      radius,
    ),
  polyline: ({ points }) => chain(points),
  polygon: ({ points, holes = [] }) => filled(points, ...holes),
  aabb: ({ x, y, width, height }) => filled(corners(x, y, width, height)),
  obb: ({ centerX: x, centerY: y, width, height, angleDegrees }) =>
    filled(corners(-width / 2, -height / 2, width, height).map(transformOf({ x, y, angleDegrees }))),
  compound(shape) {
    const transform = transformOf(shape);
    return shape.parts
      .flatMap(outlinesOf)
      .map((part) => ({ ...part, rings: part.rings.map((ring) => ring.map(transform)) }));
  },
};
