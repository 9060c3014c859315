// Where a schedule's movers are at a time, for drawing. The conflicts between them come from the API.

/** The first and the last time of any waypoint. */
export function spanOf(movers) {
  const times = movers.flatMap(({ path }) => path.map(({ time }) => time));
  return { start: Math.min(...times), end: Math.max(...times) };
}

/** The place and angle at a time, or undefined while the mover is absent. */
export function poseAt(path, time, idle) {
  const next = path.findIndex((waypoint) => waypoint.time >= time);
  if (idle === "absent" && (next < 0 || time < path[0].time)) return undefined;
  if (next <= 0) return path.at(next);
  const [from, to] = [path[next - 1], path[next]];
  const share = (time - from.time) / (to.time - from.time);
  const between = (field) => (from[field] ?? 0) * (1 - share) + (to[field] ?? 0) * share;
  return { x: between("x"), y: between("y"), angleDegrees: between("angleDegrees") };
}
