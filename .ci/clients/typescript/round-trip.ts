// Calls the first release's routes through the generated types, with no casts, and feeds answers back in as requests.
// It must compile against that release's types and against today's.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./hitbox.js";

type Shape = components["schemas"]["Shape"];

const { POST } = createClient<paths, "application/json" | "application/problem+json">({ baseUrl: process.env.HITBOX_URL });
const ball: Shape = { type: "circle", id: "ball", x: 0, y: 0, radius: 1, data: ["red", { team: 1 }] };

const imported = await POST("/v1/import", {
  body: "id,x,y,width,height\nwall,5,-10,2,20\n",
  bodySerializer: (text) => text,
  headers: { "Content-Type": "text/csv" },
});
assert(imported.data);
const { shapes } = imported.data;

const overlap = await POST("/v1/overlap", { body: { a: ball, b: shapes[0] } });
assert.equal(overlap.data?.distance, 4);

const batch = await POST("/v1/overlap/batch", { body: { pairs: [{ a: ball, b: { type: "point", x: 1, y: 0 } }] } });
assert.equal(batch.data?.results[0].relation, "touching");

const pairs = await POST("/v1/pairs", { params: { query: { clearance: 5 } }, body: { shapes: [ball], against: shapes } });
assert.equal(pairs.data?.pairs?.[0].idB, "wall");

const raycast = await POST("/v1/raycast", { body: { shapes, rays: [{ origin: { x: 0, y: 0 }, direction: { x: 2, y: 0 } }] } });
assert.deepEqual(raycast.data?.results[0].hits[0].point, { x: 5, y: 0 });

const nearest = await POST("/v1/nearest", { body: { shapes, queries: [{ shape: ball }] } });
assert.equal(nearest.data?.results[0].hits[0].id, "wall");

const move = await POST("/v1/move", { body: { shapes, moves: [{ shape: ball, delta: { x: 8, y: 0 } }] } });
const moved = move.data?.results[0].shape;
assert(moved?.type === "circle");
assert.equal(moved.x + moved.radius, 5);

const first = await POST("/v1/simulation/step", { body: { bodies: [{ shape: ball, velocity: { x: 1, y: 0 } }], dt: 1 } });
assert(first.data);
const second = await POST("/v1/simulation/step", { body: { bodies: first.data.bodies, dt: 1 } });
assert.deepEqual(second.data?.bodies[0].shape, { ...ball, x: 2 });

const refused = await POST("/v1/overlap", { body: { a: ball, b: { ...ball, radius: -1 } } });
assert.equal(refused.error?.errors?.[0].pointer, "/b/radius");

// @ts-expect-error: the types must be tight enough to miss a circle's radius.
const incomplete: Shape = { type: "circle", x: 0, y: 0 };

console.log("TypeScript client: the first release's routes");
