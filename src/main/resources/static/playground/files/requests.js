// What the view of the user's files asks of the API.

import { answerTo, Refusal } from "../api/client.js";
import { sameItems } from "../common/lists.js";
import { PAIRS } from "./questions.js";

const CONTACT_FIELDS = ["relation", "distance", "depth", "normal", "pointA", "pointB", "area", "iou", "region"];

/** By entry, the shapes last imported, and the options and files that gave them. */
const imports = new WeakMap();

/** The request for the pairs of the chosen files, which is the one that the page offers as curl. */
export function searchOf(library) {
  const { query, ...request } = requestOf(library, PAIRS);
  if (!library.against) delete query.match;
  return { ...request, query: { ...query, fields: query.clearance ? "distance,area,iou" : "area,iou" } };
}

/** A question's request, with the chosen files as its lists. An option on which they differ is given for its own list. */
export function requestOf(library, { route, lists }) {
  const { chosen, shapes } = library;
  const reading = chosen.flatMap((entry, side) =>
    Object.entries(entry.reading).map(([name, value]) => {
      const isShared = chosen.every((other) => other.reading[name] === value);
      return [isShared ? name : `${lists[side].name}.${name}`, value];
    }),
  );
  const { query, parts } = inputOf(library, Object.fromEntries(chosen.map((entry, side) => [lists[side].name, entry])));
  const coordinates = chosen.map(({ scene }) => scene?.coordinates).find(Boolean);
  return {
    route,
    query: { ...query, ...Object.fromEntries(reading), ...(coordinates && { coordinates }), ...shapes.searching },
    parts,
  };
}

/** Entries, by field, as a request gives them: a scene by its name in the query, and a file as a part. */
function inputOf(library, fields) {
  const { named = [], sent = [] } = Object.groupBy(Object.entries(fields), ([, { scene }]) =>
    scene ? "named" : "sent",
  );
  const query = Object.fromEntries(named.map(([field, { scene }]) => [field, scene.name]));
  return { query, parts: library.partsOf(Object.fromEntries(sent)) };
}

/** The shapes of an entry. They are imported again only if a file, the way to read it or a scene has changed. */
export async function shapesOf(library, entry) {
  const { query: named, parts } = inputOf(library, { file: entry });
  const query = { ...named, ...entry.reading };
  const inputs = [JSON.stringify(query), entry.scene?.version, ...parts.map(({ file }) => file)];
  if (!sameItems(inputs, imports.get(entry)?.inputs ?? [])) {
    imports.set(entry, { inputs, shapes: (await answerTo({ route: "v1/import", query, parts })).shapes });
  }
  return imports.get(entry).shapes;
}

/** A pair's contact and shared region, too costly to ask for with every pair. Undefined if it is refused. */
export async function contactOf(a, b, { clearance, touching, tolerance, coordinates }) {
  const json = { shapes: [a], against: [b], fields: CONTACT_FIELDS, clearance, touching, tolerance, coordinates };
  try {
    return (await answerTo({ route: "v1/pairs", json })).pairs[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}
