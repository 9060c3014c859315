// What the view of the user's files asks of the API.

import { answerTo, Refusal } from "../api/client.js";
import { sameItems } from "../common/lists.js";

const CONTACT_FIELDS = ["relation", "distance", "depth", "normal", "pointA", "pointB", "area", "iou", "region"];

/** The shapes last imported, and the options and files that gave them. */
let imported = { inputs: [] };

/** The request for the pairs of the chosen files, which is the one that the page offers as curl. */
export function searchOf(library, options) {
  const query = { ...options, fields: options.clearance ? "distance,area,iou" : "area,iou" };
  return { route: "v1/pairs", query, parts: library.partsOf({ shapes: library.shapes, against: library.against }) };
}

/** The shapes of each chosen file. They are imported again only if a file or the way to read it has changed. */
export async function shapesOf(library, query) {
  const forms = library.chosen.map((entry) => library.partsOf({ file: entry }));
  const inputs = [JSON.stringify(query), forms.length, ...forms.flat().map(({ file }) => file)];
  if (!sameItems(inputs, imported.inputs)) {
    const answers = await Promise.all(forms.map((parts) => answerTo({ route: "v1/import", query, parts })));
    imported = { inputs, lists: answers.map(({ shapes }) => shapes) };
  }
  return imported.lists;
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
