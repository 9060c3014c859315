// Calls what the first release lacked, through today's types and with no casts.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./hitbox.js";

type Shape = components["schemas"]["Shape"];

const { POST } = createClient<paths, "application/json" | "application/problem+json">({ baseUrl: process.env.HITBOX_URL });
const box = (x: number, y: number, width = 2): Shape => ({ type: "aabb", x, y, width, height: 2 });

function form(...parts: [field: string, fileName: string, content: string][]) {
  const data = new FormData();
  parts.forEach(([field, fileName, content]) => data.append(field, new Blob([content]), fileName));
  return data;
}

const corner: Shape = { type: "compound", parts: [box(0, 0, 4), box(0, 2)], x: 10 };
const compound = await POST("/v1/overlap", { body: { a: corner, b: box(11, 1) } });
assert.equal(compound.data?.area, 3);

const pairs = await POST("/v1/pairs", { body: { shapes: [box(0, 0), box(1, 0)], fields: ["region"] } });
const region = pairs.data?.pairs?.[0].region;
assert(region);
assert.equal((await POST("/v1/overlap", { body: { a: region, b: box(0, 0) } })).data?.area, 2);

const suppress = await POST("/v1/suppress", { body: { shapes: [{ ...box(0, 0), score: 1 }, { ...box(1, 0), score: 2 }], minIou: 0.3 } });
assert.deepEqual(suppress.data?.kept, [1]);

const separate = await POST("/v1/separate", { body: { shapes: [corner], obstacles: [box(9, 0)] } });
assert.equal(separate.data?.shapes[0].type, "compound");

const path = [{ time: 0, x: 0, y: 0 }, { time: 1, x: 16, y: 0 }];
const timed = await POST("/v1/paths", { body: { movers: [{ shape: box(0, 0), path }], obstacles: [corner] } });
assert.equal(timed.data?.conflicts[0].start.toFixed(6), "0.500000");

const first = await POST("/v1/simulation/step", { body: { solver: "rigid", bodies: [{ shape: corner, degreesPerSecond: 30 }], dt: 0.05 } });
assert(first.data);
const variants = [{ body: 0, velocity: { x: 0, y: 0 }, degreesPerSecond: 10 }];
const batch = await POST("/v1/simulation/batch", { body: { solver: "rigid", bodies: first.data.bodies, dt: 0.05, variants } });
assert.equal(batch.data?.results[0].bodies[0].angleDegrees?.toFixed(6), "2.000000");

const [map, tileset] = await Promise.all(["cave.tmx", "rock.tsx"].map((name) => readFile(`../../../examples/recipes/${name}`, "utf8")));
const cave = await POST("/v1/import", {
  body: { file: [map, tileset] },
  bodySerializer: () => form(["file", "cave.tmx", map], ["file", "rock.tsx", tileset]),
});
assert(cave.data?.shapes.length);
assert(cave.response.headers.get("X-Request-Id"));

const place: Shape = { type: "point", x: -84.39, y: 33.79 };
const fence = await POST("/v1/pairs", { params: { query: { againstScene: "zones" } }, body: { shapes: [place] } });
assert.equal(fence.data?.pairs?.[0].idB, "north");

console.log("TypeScript client: compounds, uploads, named scenes and the later routes");
