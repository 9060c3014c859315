// What the API found in the chosen files, linked up for browsing.
// A record is {shape, index, side, name, pairs, outline}, with `side` 0 for the shown file and 1 for the compared one.
// A pair is the API's, with `first` and `second`, its records.

import { sameItems } from "../common/lists.js";
import { figure } from "../stage/figure.js";

/** The keys of `data` that name a shape, and those that only say what kind of thing it is. */
const NAME_KEYS = ["name", "title"];
const KIND_KEYS = ["label", "class", "category", "type"];

export function findingsOf(lists = [[]], pairs = [], layerNames = new Map()) {
  const sides = lists.map((shapes, side) => recordsOf(shapes, side, layerNames));
  const linked = pairs.map((pair) => ({ ...pair, first: sides[0][pair.a], second: sides.at(-1)[pair.b] }));
  for (const pair of linked) [pair.first, pair.second].forEach((record) => record.pairs.push(pair));
  return { records: sides.flat(), pairs: linked, layerNames, hasTwoFiles: lists.length === 2 };
}

export const haveSameShapes = (before, after) => sameItems(shapesIn(before), shapesIn(after));

const shapesIn = ({ records }) => records.map(({ shape }) => shape);

export const partnerOf = (record, { first, second }) => (first === record ? second : first);

/** The distinct values of `layer` or `group`. */
export const valuesOf = (records, tag) =>
  [...new Set(records.map(({ shape }) => shape[tag]))].filter((value) => value !== undefined);

function recordsOf(shapes, side, layerNames) {
  const records = shapes.map((shape, index) => ({
    shape,
    index,
    side,
    name: nameOf(shape, index, layerNames),
    pairs: [],
    outline: figure(shape),
  }));
  for (const namesakes of Map.groupBy(records, ({ name }) => name).values()) {
    if (namesakes.length === 1) continue;
    const areIdsDistinct = new Set(namesakes.map(({ shape }) => shape.id).filter(Boolean)).size === namesakes.length;
    namesakes.forEach((record) => (record.name += ` (${areIdsDistinct ? record.shape.id : `#${record.index}`})`));
  }
  return records;
}

function nameOf({ id, layer, data }, index, layerNames) {
  const name = lookUp(data, NAME_KEYS);
  if (name) return name;
  if (id !== undefined && !isBareNumber(id)) return id;
  const kind = [lookUp(data, KIND_KEYS), layerNames.get(layer), layer].find((word) => word && !isBareNumber(word));
  return [kind, id ?? `#${index}`].filter(Boolean).join(" ");
}

function lookUp(data, keys) {
  const entries = Object.entries(data ?? {}).filter(
    ([, value]) => value !== null && value !== "" && typeof value !== "object",
  );
  return keys
    .map((wanted) => entries.find(([key]) => key.toLowerCase() === wanted))
    .find(Boolean)?.[1]
    .toString();
}

const isBareNumber = (text) => /^\d+$/.test(text);
