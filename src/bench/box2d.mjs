// Times whole `rigid` requests to a running Hitbox beside Box2D v3, and prints the table of docs/performance.md.
//
//     node src/bench/box2d.mjs [URL] [WORD...]
//
// Words pick scenes by their names. Box2D is the npm package box2d3-wasm, with SIMD, one thread, four substeps and
// sleeping; it is installed into target/box2d. Its time includes building its world, and Hitbox's includes HTTP and JSON.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** @typedef {[number, number]} Vec */
/** @typedef {{type: "obb", centerX: number, centerY: number, width: number, height: number, angleDegrees: 0}} Box */
/** @typedef {{type: "circle", x: number, y: number, radius: number}} Circle */
/** @typedef {{shape: Box | Circle, velocity?: Vec, mass?: number}} Body */
/** @typedef {{type: "revolute", a: number, b?: number, anchorA: Vec, anchorB: Vec, lowerDegrees?: number, upperDegrees?: number}} Hinge */
/** @typedef {{steps: number, bodies: Body[], obstacles: Box[], joints: Hinge[]}} Scene */

const GRAVITY = -10;
const DT = 1 / 60;
const WARM_UP_TURNS = 2;
const TURNS = 5;

/** @type {<T>(count: number, item: (index: number) => T) => T[]} */
const times = (count, item) => Array.from({ length: count }, (_, index) => item(index));

/** @type {(centerX: number, centerY: number, width: number, height: number) => Box} */
const box = (centerX, centerY, width, height) => ({ type: "obb", centerX, centerY, width, height, angleDegrees: 0 });

/** @type {(x: number, y: number, radius: number) => Circle} */
const circle = (x, y, radius) => ({ type: "circle", x, y, radius });

/** @type {(rows: number, left: number) => Body[]} */
const pyramid = (rows, left) =>
  times(rows, (row) => times(rows - row, (i) => ({ shape: box(left + i + row / 2, row + 0.5, 1, 1) }))).flat();

/** @type {(steps: number, bodies: Body[], more?: Partial<Scene>) => Scene} */
const onFloor = (steps, bodies, more) => ({ steps, bodies, obstacles: [box(800, -0.5, 2000, 1)], joints: [], ...more });

/** @type {(count: number, shapeAt: (x: number, y: number, index: number) => Box | Circle) => Scene} */
const poured = (count, shapeAt) =>
  onFloor(
    300,
    times(count, (i) => ({ shape: shapeAt(1 + 1.2 * (i % 40) + ((i * 0.618) % 1) / 10, 1 + 1.2 * Math.floor(i / 40), i) })),
    { obstacles: [box(25, -0.5, 52, 1), box(-0.5, 100, 1, 200), box(50.5, 100, 1, 200)] },
  );

/**
 * Balls hinged to their neighbours, and hung by the top row.
 * @param {number} side
 * @param {Vec} kick the velocity of a corner
 * @returns {Scene}
 */
function net(side, kick) {
  /** @type {Scene} */
  const scene = { steps: 200, bodies: [], obstacles: [], joints: [] };
  for (let a = 0; a < side * side; a++) {
    const [column, row] = [a % side, Math.floor(a / side)];
    scene.bodies.push({ shape: circle(column, -row, 0.3), velocity: a === side * side - 1 ? kick : [0, 0] });
    /** @type {Pick<Hinge, "b" | "anchorB">} */
    const above = row > 0 ? { b: a - side, anchorB: [0, -0.5] } : { anchorB: [column, 0.5] };
    scene.joints.push({ type: "revolute", a, anchorA: [0, 0.5], ...above });
    if (column > 0) scene.joints.push({ type: "revolute", a, b: a - 1, anchorA: [-0.5, 0], anchorB: [0.5, 0] });
  }
  return scene;
}

/**
 * Chains of eight links with limits, as ragdolls have, which fall in heaps.
 * @param {number} count
 * @returns {Scene}
 */
function chains(count) {
  const scene = onFloor(300, []);
  for (let a = 0; a < 8 * count; a++) {
    const [chain, link] = [Math.floor(a / 8), a % 8];
    const level = Math.floor(chain / 6);
    scene.bodies.push({ shape: box(4.5 * (chain % 6) + (level % 2) + link / 2, 1 + 1.5 * level, 0.5, 0.2) });
    const limits = { lowerDegrees: -45, upperDegrees: 45 };
    if (link > 0) scene.joints.push({ type: "revolute", a, b: a - 1, anchorA: [-0.25, 0], anchorB: [0.25, 0], ...limits });
  }
  return scene;
}

/** @type {Record<string, Scene>} */
const SCENES = {
  "a pyramid of 1,830 boxes, left alone": onFloor(300, pyramid(60, 0)),
  "the same, struck": onFloor(300, [...pyramid(60, 0), { shape: circle(-1.5, 0.5, 0.5), velocity: [3, 0] }]),
  "a shot at one of 40 towers of 36 boxes": onFloor(600, [
    { shape: circle(-10, 4, 0.6), velocity: [20, 2], mass: 5 },
    ...times(40, (i) => pyramid(8, 40 * i)).flat(),
  ]),
  "2,000 balls poured into a bin": poured(2000, (x, y) => circle(x, y, 0.5)),
  "1,000 balls and bricks poured into it": poured(1000, (x, y, i) => (i % 3 === 0 ? circle(x, y, 0.4) : box(x, y, 0.9, 0.6))),
  "a hinged net of 1,600 balls, left alone": net(40, [0, 0]),
  "the same, kicked": net(40, [5, 0]),
  "60 chains of 8 links with limits, in heaps": chains(60),
};

/** Box2D's bindings have no types that this check can see. @returns {Promise<any>} */
async function loadBox2d() {
  const folder = new URL("../../target/box2d/", import.meta.url);
  const entry = new URL("node_modules/box2d3-wasm/build/dist/es/entry.mjs", folder);
  if (!existsSync(entry)) {
    execFileSync("npm", ["install", "--silent", "--prefix", fileURLToPath(folder), "box2d3-wasm@5.2.0"]);
  }
  return (await import(entry.href)).default();
}

const b2 = await loadBox2d();

/** @type {(vector: Vec) => unknown} */
const b2Vec = ([x, y]) => new b2.b2Vec2(x, y);

/** @type {(world: unknown, body: Body, type: unknown) => unknown} */
function addBody(world, { shape, velocity, mass = 1 }, type) {
  const round = shape.type === "circle";
  const definition = b2.b2DefaultBodyDef();
  definition.type = type;
  definition.position = b2Vec(round ? [shape.x, shape.y] : [shape.centerX, shape.centerY]);
  definition.linearVelocity = b2Vec(velocity ?? [0, 0]);
  const body = b2.b2CreateBody(world, definition);
  const material = b2.b2DefaultShapeDef();
  material.material.friction = 0.5;
  material.density = mass / (round ? Math.PI * shape.radius ** 2 : shape.width * shape.height);
  if (round) {
    b2.b2CreateCircleShape(body, material, Object.assign(new b2.b2Circle(), { center: b2Vec([0, 0]), radius: shape.radius }));
  } else {
    b2.b2CreatePolygonShape(body, material, b2.b2MakeBox(shape.width / 2, shape.height / 2));
  }
  return body;
}

/** @type {(world: unknown, hinge: Hinge, a: unknown, b: unknown) => void} */
function addHinge(world, { anchorA, anchorB, lowerDegrees, upperDegrees }, a, b) {
  const definition = b2.b2DefaultRevoluteJointDef();
  definition.base.bodyIdA = b;
  definition.base.bodyIdB = a;
  definition.base.localFrameA.p = b2Vec(anchorB);
  definition.base.localFrameB.p = b2Vec(anchorA);
  if (lowerDegrees !== undefined && upperDegrees !== undefined) {
    definition.enableLimit = true;
    definition.lowerAngle = (lowerDegrees * Math.PI) / 180;
    definition.upperAngle = (upperDegrees * Math.PI) / 180;
  }
  b2.b2CreateRevoluteJoint(world, definition);
}

/** Returns the bodies' heights at the end. @type {(scene: Scene) => Promise<number[]>} */
async function runBox2d(scene) {
  const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { gravity: b2Vec([0, GRAVITY]) }));
  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  for (const shape of scene.obstacles) addBody(world, { shape }, b2.b2BodyType.b2_staticBody);
  const bodies = scene.bodies.map((body) => addBody(world, body, b2.b2BodyType.b2_dynamicBody));
  for (const hinge of scene.joints) addHinge(world, hinge, bodies[hinge.a], hinge.b === undefined ? ground : bodies[hinge.b]);
  for (let step = 0; step < scene.steps; step++) b2.b2World_Step(world, DT, 4);
  const heights = bodies.map((body) => b2.b2Body_GetPosition(body).y);
  b2.b2DestroyWorld(world);
  return heights;
}

const [url = "http://localhost:8080", ...words] = process.argv.slice(2);

/** The same. @type {(scene: Scene) => Promise<number[]>} */
async function runHitbox(scene) {
  const body = JSON.stringify({ solver: "rigid", gravity: [0, GRAVITY], dt: DT, ...scene });
  const response = await fetch(`${url}/v1/simulation/step`, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  const answer = /** @type {{bodies: {position: {y: number}}[]}} */ (await response.json());
  return answer.bodies.map(({ position }) => position.y);
}

/** @type {(run: (scene: Scene) => Promise<number[]>, scene: Scene) => Promise<{ms: number, height: number}>} */
async function measure(run, scene) {
  const start = performance.now();
  const heights = await run(scene);
  return { ms: performance.now() - start, height: heights.reduce((sum, y) => sum + y) / heights.length };
}

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

console.log("| scene | steps | Hitbox | Box2D | ratio | mean height at the end |\n|---|--:|--:|--:|--:|--:|");
for (const [name, scene] of Object.entries(SCENES)) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  const turns = [];
  for (let turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
    const both = { ours: await measure(runHitbox, scene), theirs: await measure(runBox2d, scene) };
    if (turn >= 0) turns.push(both);
  }
  const cells = [
    name,
    scene.steps,
    median(turns.map(({ ours }) => ours.ms)).toFixed(0),
    median(turns.map(({ theirs }) => theirs.ms)).toFixed(0),
    `${median(turns.map(({ ours, theirs }) => theirs.ms / ours.ms)).toFixed(2)}×`,
    `${turns[0].ours.height.toFixed(2)} and ${turns[0].theirs.height.toFixed(2)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
