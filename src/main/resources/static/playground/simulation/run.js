import { answerTo } from "../api/client.js";
import { centreOf, figure } from "../stage/figure.js";
import { placed, toVector } from "../stage/shapes.js";

export const ROUTE = "v1/simulation/step";

/** One playing of a scene: its world as it now stands, and the totals so far. */
export class Run {
  steps = 0;
  time = 0;
  collisions = 0;
  /** Steps that are due but not yet asked for. */
  owed = 0;
  /** The last answer. */
  answer;
  /** A rigid body's shape comes back as it was sent, and is drawn about this point of it. */
  #centroids;
  /** Velocities for the next request, by body, so that an answer on its way does not undo a throw. */
  #throws = new Map();
  /** Every body that has been thrown. */
  #thrown = new Set();

  static async of(example, solver) {
    const run = new Run();
    const { steps, untilRest, frameEvery, events, ...world } = example;
    run.world = { ...world, solver };
    run.wholeRequest = { route: ROUTE, json: { ...run.world, steps, untilRest } };
    if (solver === "rigid") {
      const bodies = world.bodies.map(({ shape }) => ({ shape }));
      run.#centroids = (await answerTo({ route: ROUTE, json: { solver, bodies, steps: 0 } })).bodies.map(
        (body) => body.position,
      );
    }
    await run.advance(0, answerTo);
    return run;
  }

  async advance(steps, send) {
    const bodies = this.world.bodies.map((body, index) => ({
      ...body,
      velocity: this.#throws.get(index) ?? body.velocity,
    }));
    this.#throws.clear();
    this.answer = await send({ route: ROUTE, json: { steps, events: true, ...this.world, bodies } });
    this.world = { ...this.world, bodies: this.answer.bodies };
    this.steps += this.answer.steps;
    this.time += this.answer.time;
    this.collisions += this.answer.stats.collisions;
  }

  throw(index, velocity) {
    this.#throws.set(index, velocity);
    this.#thrown.add(index);
  }

  get hasThrows() {
    return this.#throws.size > 0;
  }

  /** The joints that still hold. */
  get joints() {
    const { bodies, joints = [] } = this.world;
    const holds = ({ a, b }, index) =>
      !bodies[a].brokenJoints?.includes(index) && !bodies[a].removed && !bodies[b]?.removed;
    return joints.filter(holds);
  }

  /** A body's shape, where it now is. */
  shapeOf(index) {
    const { shape, position, angleDegrees } = this.world.bodies[index];
    if (!this.#centroids) return shape;
    const { x, y } = this.#centroids[index];
    return placed(placed(shape, { x: -x, y: -y }), { ...position, angleDegrees });
  }

  centreOf(index) {
    return this.world.bodies[index].position ?? centreOf(figure(this.shapeOf(index)).bounds);
  }

  /**
   * Whether some body has left `frame`, and the others are still. What hangs from the world may sway for ever, so it
   * counts only if it was thrown.
   */
  isDeserted(frame) {
    const { bodies } = this.world;
    const tethered = this.#tethered();
    const isWatched = ({ removed, kinematic }, index) =>
      !removed && !kinematic && (!tethered.has(index) || this.#thrown.has(index));
    const isMoving = ({ velocity, degreesPerSecond }) => velocity.x || velocity.y || degreesPerSecond;
    const moving = [...bodies.keys()].filter((index) => isWatched(bodies[index], index) && isMoving(bodies[index]));
    return moving.length > 0 && moving.every((index) => this.hasLeft(index, frame));
  }

  /** Whether a body is beyond `frame` with nothing to bring it back. */
  hasLeft(index, frame) {
    const { bodies, gravity, bounds } = this.world;
    if (bounds || this.#tethered().has(index)) return false;
    const [velocity, pull] = [bodies[index].velocity, gravity].map(toVector);
    const own = figure(this.shapeOf(index)).bounds;
    const beyond = (axis, min, max) =>
      (own[min] > frame[max] && velocity[axis] >= 0 && pull[axis] >= 0) ||
      (own[max] < frame[min] && velocity[axis] <= 0 && pull[axis] <= 0);
    return beyond("x", "minX", "maxX") || beyond("y", "minY", "maxY");
  }

  /** The bodies that a chain of joints holds to the world, by breadth-first search. The world is `undefined`. */
  #tethered() {
    const reached = new Set([undefined]);
    for (const end of reached) {
      this.joints.filter(({ a, b }) => a === end || b === end).forEach(({ a, b }) => reached.add(a).add(b));
    }
    return reached;
  }
}
