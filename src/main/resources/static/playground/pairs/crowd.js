// A random scene of small shapes, two fifths of them in clusters.

export const HOME = { minX: 10, minY: 10, maxX: 790, maxY: 430 };

export function crowdOf(count) {
  const clusters = [between(120, 220), between(580, 680)].map((x) => ({ x, y: between(100, 340) }));
  const crowd = Array.from({ length: count - 1 }, (_, index) => smallShape(clusters[index % 5], 95 / Math.sqrt(count)));
  return [...crowd, { type: "circle", id: "drag me", x: 400, y: 220, radius: 42 }];
}

function smallShape(cluster, size) {
  const spread = () => between(-55, 55) + between(-55, 55);
  const x = Math.round(cluster ? cluster.x + spread() : between(14, 776));
  const y = Math.round(cluster ? cluster.y + 0.8 * spread() : between(14, 416));
  const length = (factor) => Math.round(10 * factor * size * between(0.5, 1)) / 10;
  return Math.random() < 0.5
    ? { type: "circle", x, y, radius: length(1) }
    : { type: "aabb", x, y, width: length(2), height: length(2) };
}

const between = (min, max) => min + Math.random() * (max - min);
