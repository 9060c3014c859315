// Which tilesets and templates a Tiled map needs, and where they lie. The service reads the map; this only follows its
// references, so that the right files are sent and the copied command finds them on disk.

import { isSupport } from "./inspection.js";

/**
 * What `map` needs of the library's `entries`: `needed`, as a list of {entry, path}, and the paths that are `missing`.
 * A file that was added without its folders gets the path by which the map names it.
 */
export function dependenciesOf(map, entries) {
  const supports = entries.filter(isSupport);
  if (!map.references)
    return { needed: map.role === "map" ? supports.map((entry) => ({ entry, path: entry.path })) : [], missing: [] };
  const needed = new Map();
  const missing = new Set();
  const follow = (from, fromPath) => {
    for (const reference of from.references ?? []) {
      const wanted = resolve(fromPath, reference);
      const entry = bestMatch(wanted, supports);
      if (!entry) missing.add(wanted);
      if (!entry || needed.has(entry)) continue;
      const isKnown = isAbsolute(reference) || (entry.path.includes("/") && rootOf(entry.path) === rootOf(map.path));
      needed.set(entry, isKnown ? entry.path : wanted);
      follow(entry, needed.get(entry));
    }
  };
  follow(map, map.path);
  return { needed: [...needed].map(([entry, path]) => ({ entry, path })), missing: [...missing] };
}

export const baseName = (path) => path.split("/").at(-1);

const rootOf = (path) => path.split("/")[0];

const isAbsolute = (path) => /^([a-z]:)?[\\/]/i.test(path);

function resolve(from, reference) {
  const folders = isAbsolute(reference) ? [] : from.split("/").slice(0, -1);
  for (const name of reference.split(/[\\/]/)) {
    if (name === ".." && folders.length > 0 && folders.at(-1) !== "..") folders.pop();
    else if (name !== ".") folders.push(name);
  }
  return folders.join("/");
}

/** Of the entries with the file's name, the one that shares the most folders above it. */
function bestMatch(path, entries) {
  const reversed = (text) => text.toLowerCase().split("/").reverse();
  const wanted = reversed(path);
  const shared = (entry) => [...reversed(entry.path), null].findIndex((name, index) => name !== wanted[index]);
  return entries.filter((entry) => shared(entry) > 0).sort((a, b) => shared(b) - shared(a))[0];
}
