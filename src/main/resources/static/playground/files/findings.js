// What the API found in the chosen files, linked up for browsing.
// A record is {shape, index, side, file?, name, title, layer, group, attributes, pairs, status, outline}. `side` is 0
// for the shown file and 1 for the compared one. With two files a record has its `file`, which its `title` then names.
// A pair is the API's, with `first` and `second`, its records.

import { counted } from "../common/format.js";
import { sameItems } from "../common/lists.js";
import { figure, projected } from "../stage/figure.js";
import { lonLatAround, PLANAR } from "./coordinates.js";

/** The keys of `data` that name a shape, and those that only say what kind of thing it is. */
const NAME_KEYS = ["name", "title"];
const KIND_KEYS = ["label", "class", "category", "type"];
const TAGS = ["id", "layer", "group", "score"];

/** A source is {file, shapes, layerNames?}. Without an answer there is no verdict, and `pairs` is undefined. */
export function findingsOf(sources = [], answer = undefined, isLonLat = false) {
  const sides = sources.map((source, side) => recordsOf(source, side, sources.length > 1));
  const pairs = answer?.pairs.map((pair) => ({ ...pair, first: sides[0][pair.a], second: sides.at(-1)[pair.b] }));
  for (const pair of pairs ?? []) [pair.first, pair.second].forEach((record) => record.pairs.push(pair));
  if (answer) sides.forEach((records, side) => judge(records, [answer.unmatchedA, answer.unmatchedB][side]));
  const records = sides.flat();
  const coordinates = isLonLat ? lonLatAround(records.flatMap(({ outline }) => outline.outlines)) : PLANAR;
  if (isLonLat) records.forEach((record) => (record.outline = projected(record.outline, coordinates.project)));
  return { files: sources.map(({ file }) => file), records, pairs, isMatch: Boolean(answer?.unmatchedA), coordinates };
}

export const haveSameShapes = (before, after) =>
  before.coordinates.isLonLat === after.coordinates.isLonLat && sameItems(shapesIn(before), shapesIn(after));

const shapesIn = ({ records }) => records.map(({ shape }) => shape);

export const partnerOf = (record, { first, second }) => (first === record ? second : first);

export const standingOf = ({ status, pairs }) =>
  status === "unknown" ? "not checked" : counted(pairs.length, "partner");

/** A match leaves crowds, and the shapes on them, out of both its pairs and its `unmatched`. */
function judge(records, unmatched) {
  for (const record of records) record.status = record.pairs.length > 0 ? "paired" : unmatched ? "ignored" : "unpaired";
  unmatched?.forEach((index) => (records[index].status = "unpaired"));
}

function recordsOf({ file, shapes, layerNames }, side, hasTwoFiles) {
  const records = shapes.map((shape, index) => {
    const layer = layerNames?.get(shape.layer) ?? shape.layer;
    return {
      shape,
      index,
      side,
      file: hasTwoFiles ? file : undefined,
      name: nameOf(shape, index, layer),
      layer,
      group: shape.group,
      attributes: attributesOf(shape),
      pairs: [],
      status: "unknown",
      outline: figure(shape),
    };
  });
  for (const namesakes of Map.groupBy(records, ({ name }) => name).values()) {
    if (namesakes.length === 1) continue;
    const areIdsDistinct = new Set(namesakes.map(({ shape }) => shape.id).filter(Boolean)).size === namesakes.length;
    namesakes.forEach((record) => (record.name += ` (${areIdsDistinct ? record.shape.id : `#${record.index}`})`));
  }
  records.forEach((record) => (record.title = hasTwoFiles ? `${record.name} of ${file}` : record.name));
  return records;
}

/** A shape's `data` as texts by name, less what repeats a tag. `data` may be any JSON value. */
function attributesOf(shape) {
  const { data } = shape;
  const entries = data?.constructor === Object ? Object.entries(data) : [["data", data]];
  const texts = entries
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return new Map(texts.filter(([name, text]) => !TAGS.includes(name) || text !== String(shape[name])));
}

function nameOf({ id, data }, index, layer) {
  const name = lookUp(data, NAME_KEYS);
  if (name) return name;
  if (id !== undefined && !isBareNumber(id)) return id;
  const kind = [lookUp(data, KIND_KEYS), layer].find((word) => word && !isBareNumber(word));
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
