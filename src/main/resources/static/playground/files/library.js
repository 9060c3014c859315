import { inspectFile, isSupport } from "./inspection.js";
import { baseName, dependenciesOf } from "./tiled.js";

/**
 * The files that the user has added, and which of them are being looked at. An entry is {file, path, options} and what
 * inspection found, with `text` as well if it is on no disk. Options belong to an entry, so none reaches another file.
 */
export class Library {
  entries = [];
  /** The entry that is shown, and the one that it is compared with, if any. */
  shapes;
  against;

  /** Shows the first new file of shapes. A file with the path of an earlier one replaces it, and keeps its options. */
  async add(files) {
    const inspected = await Promise.all(files.map(async (each) => ({ ...each, ...(await inspectFile(each.file)) })));
    const added = inspected.sort((a, b) => a.path.localeCompare(b.path)).map((each) => this.#put(each));
    const sources = added.filter((entry) => !isSupport(entry));
    if (sources.length === 0 || this.chosen.some((entry) => sources.includes(entry))) return;
    this.show(sources.find(({ role }) => role === "map") ?? sources[0]);
  }

  remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    if (entry === this.against) this.against = undefined;
    if (entry === this.shapes) this.show(this.sources[0]);
  }

  show(entry) {
    this.shapes = entry;
    this.against = undefined;
  }

  compare(entry) {
    this.against = entry;
  }

  /** The entries that hold shapes. */
  get sources() {
    return this.entries.filter((entry) => !isSupport(entry));
  }

  get chosen() {
    return [this.shapes, this.against].filter(Boolean);
  }

  /** The names of layers. A list of COCO results has none, and takes those of the file that it is compared with. */
  get layerNames() {
    return this.chosen.find(({ categories }) => categories)?.categories;
  }

  /** The paths that the chosen maps name and that nothing here matches. */
  get missing() {
    return [...new Set(this.chosen.flatMap((entry) => dependenciesOf(entry, this.entries).missing))];
  }

  /** The parts of a form with these entries, by field, and all that they need. */
  partsOf(fields) {
    const own = Object.entries(fields)
      .filter(([, entry]) => entry)
      .map(([field, entry]) => ({ field, entry, path: entry.path }));
    const needed = own.flatMap(({ entry }) => dependenciesOf(entry, this.entries).needed);
    const once = needed.filter(({ entry }, index) => needed.findIndex((other) => other.entry === entry) === index);
    const parts = [...own, ...once.map((each) => ({ field: "file", ...each }))];
    // Folders are sent only where they tell two files apart.
    const areNamesUnique = new Set(parts.map(({ path }) => baseName(path).toLowerCase())).size === parts.length;
    return parts.map(({ field, entry: { file, text }, path }) => ({
      field,
      file,
      text,
      path,
      filename: areNamesUnique ? baseName(path) : path,
    }));
  }

  #put(file) {
    const earlier = this.entries.find(({ path }) => path === file.path);
    if (earlier) return Object.assign(earlier, { text: undefined, references: undefined, categories: undefined }, file);
    this.entries.push({ ...file, options: {} });
    return this.entries.at(-1);
  }
}
