// @ts-check
// What the table can list of the findings: the pairs, or some of the shapes with their attributes.

/** @import { Coordinates } from "./coordinates.js" */
/** @import { Column, Listing } from "./table.js" */

/**
 * @typedef {object} ShapeRecord
 * @property {{id?: string, score?: number}} shape
 * @property {number} index
 * @property {number} side
 * @property {string} name
 * @property {string} [file]
 * @property {string} [layer]
 * @property {string} [group]
 * @property {Map<string, string>} attributes
 * @property {Pair[]} pairs
 * @property {"unknown" | "paired" | "unpaired" | "ignored"} status
 */

/** @typedef {{first: ShapeRecord, second: ShapeRecord, distance?: number, area: number, iou: number}} Pair */

/**
 * @typedef {object} Findings
 * @property {string[]} files
 * @property {ShapeRecord[]} records
 * @property {Pair[]} [pairs]
 * @property {boolean} isMatch
 * @property {Coordinates} coordinates
 */

/** More attributes than this are only in the CSV. */
const MAX_SHOWN_ATTRIBUTES = 20;

/**
 * Without a verdict, there is only the listing of all shapes.
 *
 * @param {Findings} findings
 * @returns {(Listing<Pair> | Listing<ShapeRecord>)[]}
 */
export function listingsOf({ files, records, pairs, isMatch, coordinates }) {
  const sides = files.map((_, side) => records.filter((record) => record.side === side));
  const attributes = sides.map(attributesOf);
  const all = shapeListing("shapes", "All shapes", records, [...new Set(attributes.flat())]);
  if (!pairs) return [all];
  const unpaired = sides.map((own, side) => {
    const key = `${isMatch ? "unmatched" : "unpaired"}${files.length > 1 ? "AB"[side] : ""}`;
    const title = `${isMatch ? "Unmatched" : "In no pair"}${files.length > 1 ? `: ${files[side]}` : ""}`;
    return shapeListing(key, title, withStatus(own, "unpaired"), attributes[side]);
  });
  const ignored = shapeListing("ignoredA", `Ignored: ${files[0]}`, withStatus(sides[0], "ignored"), attributes[0]);
  const paired = pairListing(pairs, files, attributes, coordinates.units);
  return [paired, ...unpaired, ...(ignored.rows.length > 0 ? [ignored] : []), all];
}

/**
 * @param {Pair[]} rows
 * @param {string[]} files
 * @param {string[][]} attributes those of each file
 * @param {Coordinates["units"]} units
 * @returns {Listing<Pair>}
 */
function pairListing(rows, files, [attributesA, attributesB = attributesA], units) {
  const [titleA, titleB] = files.length > 1 ? files : ["Shape", "Partner"];
  /** @type {(prefix: string, end: "first" | "second", names: string[]) => Column<Pair>[]} */
  const attributeColumns = (prefix, end, names) =>
    names.map((name) => ({ key: prefix + name, of: (pair) => pair[end].attributes.get(name) }));
  /** @type {Column<Pair>[]} */
  const columns = [
    { key: "a", of: ({ first }) => first.index },
    { key: "b", of: ({ second }) => second.index },
    { key: "idA", of: ({ first }) => first.shape.id ?? "" },
    { key: "idB", of: ({ second }) => second.shape.id ?? "" },
    { key: "nameA", title: titleA, of: ({ first }) => first.name },
    { key: "nameB", title: titleB, of: ({ second }) => second.name },
    { key: "distance", title: "Distance", unit: units.length, of: ({ distance }) => distance, isMeasure: true },
    { key: "area", title: "Shared area", unit: units.area, of: ({ area }) => area, isMeasure: true },
    { key: "iou", title: "IoU", of: ({ iou }) => iou, isMeasure: true },
    { key: "score", title: "Score", of: ({ first }) => first.shape.score, isMeasure: true },
    { key: "layerA", title: "Layer", of: ({ first }) => first.layer },
    { key: "layerB", title: "Partner's layer", of: ({ second }) => second.layer },
    { key: "group", title: "Group", of: ({ first }) => first.group },
    { key: "fileA", of: ({ first }) => first.file },
    { key: "fileB", of: ({ second }) => second.file },
    ...attributeColumns("a.", "first", attributesA),
    ...attributeColumns("b.", "second", attributesB),
  ];
  return { key: "pairs", title: "Pairs", noun: "pair", rows, columns };
}

/**
 * @param {string} key
 * @param {string} title
 * @param {ShapeRecord[]} rows
 * @param {string[]} attributes
 * @returns {Listing<ShapeRecord>}
 */
function shapeListing(key, title, rows, attributes) {
  /** @type {Column<ShapeRecord>[]} */
  const own = [
    { key: "index", of: ({ index }) => index },
    { key: "id", of: ({ shape }) => shape.id ?? "" },
    { key: "shape", title: "Shape", of: ({ name }) => name },
    { key: "file", title: "File", of: ({ file }) => file },
    {
      key: "partners",
      title: "Partners",
      of: ({ status, pairs }) => (key === "shapes" && status !== "unknown" ? pairs.length : undefined),
      isMeasure: true,
    },
    { key: "score", title: "Score", of: ({ shape }) => shape.score, isMeasure: true },
    { key: "layer", title: "Layer", of: ({ layer }) => layer },
    { key: "group", title: "Group", of: ({ group }) => group },
  ];
  /** @type {Column<ShapeRecord>[]} */
  const others = attributes.map((name, index) => ({
    key: own.some((column) => column.key === name) ? `data.${name}` : name,
    title: index < MAX_SHOWN_ATTRIBUTES ? name : undefined,
    of: (record) => record.attributes.get(name),
  }));
  return { key, title, noun: "shape", rows, columns: [...own, ...others] };
}

/** @param {ShapeRecord[]} records */
const attributesOf = (records) => [...new Set(records.flatMap(({ attributes }) => [...attributes.keys()]))];

/**
 * @param {ShapeRecord[]} records
 * @param {ShapeRecord["status"]} status
 */
const withStatus = (records, status) => records.filter((record) => record.status === status);
