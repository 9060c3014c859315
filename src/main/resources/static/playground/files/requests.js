// What the view of the user's files asks of the API.

import { answerTo, Refusal } from "../api/client.js";
import { sameItems } from "../common/lists.js";

const CONTACT_FIELDS = ["relation", "distance", "depth", "normal", "pointA", "pointB", "area", "iou", "region"];

/** By entry, the shapes last imported, and the options and files that gave them. */
const imports = new WeakMap();

/** The request for the pairs of the chosen files, which is the one that the page offers as curl. */
export function searchOf(library) {
  const { shapes, against } = library;
  const { match, ...searching } = shapes.searching;
  const query = {
    ...(against ? readingOfBoth(shapes.reading, against.reading) : shapes.reading),
    ...searching,
    ...(against && match && { match }),
    fields: searching.clearance ? "distance,area,iou" : "area,iou",
  };
  return { route: "v1/pairs", query, parts: library.partsOf({ shapes, against }) };
}

/** An option on which two files differ is given for its own list. `scoreColumn` binds only `shapes` as it is. */
function readingOfBoth(shapes, against) {
  const { scoreColumn } = shapes;
  const optionsOf = (list, own, other) =>
    Object.entries(own)
      .filter(([name]) => name !== "scoreColumn")
      .map(([name, value]) => [value === other[name] ? name : `${list}.${name}`, value]);
  const options = [...optionsOf("shapes", shapes, against), ...optionsOf("against", against, shapes)];
  return { ...Object.fromEntries(options), ...(scoreColumn !== undefined && { scoreColumn }) };
}

/** The shapes of an entry. They are imported again only if a file or the way to read it has changed. */
export async function shapesOf(library, entry) {
  const [query, parts] = [{ ...entry.reading }, library.partsOf({ file: entry })];
  const inputs = [JSON.stringify(query), ...parts.map(({ file }) => file)];
  if (!sameItems(inputs, imports.get(entry)?.inputs ?? [])) {
    imports.set(entry, { inputs, shapes: (await answerTo({ route: "v1/import", query, parts })).shapes });
  }
  return imports.get(entry).shapes;
}

/** A pair's contact and shared region, too costly to ask for with every pair. Undefined if it is refused. */
export async function contactOf(a, b, { clearance, touching, tolerance }) {
  const json = { shapes: [a], against: [b], fields: CONTACT_FIELDS, clearance, touching, tolerance };
  try {
    return (await answerTo({ route: "v1/pairs", json })).pairs[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}
