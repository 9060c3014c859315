import { sameItems } from "../common/lists.js";
import { inspectFile, isSupport } from "./inspection.js";
import { baseName, dependenciesOf } from "./tiled.js";

/**
 * The files that the user has added, and which of them are being looked at. An entry is {file, path, reading, searching}
 * and what inspection found, with `text` as well if it is on no disk. `reading` holds the options that say how this file
 * is read, and `searching` those of the search while it is the shown one. A named scene's entry has `scene`, as the
 * service lists it, in place of a file.
 */
export class Library {
  entries = [];
  /** The entry that is shown, and the one that it is compared with, if any. */
  shapes;
  against;

  /**
   * Shows the first new file of shapes, or with `isCompared` compares it. A file that is added again takes its earlier
   * entry, with its options. A browser does not say where a file lies, so new files go in a made-up folder if one of them
   * has the path of another entry.
   */
  async add(files, isCompared = false) {
    const inspected = await Promise.all(files.map(async (each) => ({ ...each, ...(await inspectFile(each.file)) })));
    inspected.sort((a, b) => a.path.localeCompare(b.path));
    const earlier = await Promise.all(inspected.map((each) => this.#entryOf(each)));
    const folder = this.#freeFolderFor(inspected.filter((_, index) => !earlier[index]));
    const added = inspected.map((each, index) => this.#put(each, earlier[index] ?? this.#newEntry(folder, each.path)));
    const sources = added.filter((entry) => !isSupport(entry));
    if (sources.length === 0 || this.chosen.some((entry) => sources.includes(entry))) return;
    const first = sources.find(({ role }) => role === "map") ?? sources[0];
    if (isCompared && this.shapes) this.compare(first);
    else this.show(first);
  }

  /** A named scene is compared with the shown file, if there is one. */
  addScene(scene) {
    const entry =
      this.entries.find((each) => each.scene?.name === scene.name) ?? this.#newEntry("", `scene ${scene.name}`);
    entry.scene = scene;
    if (this.shapes && this.shapes !== entry) this.compare(entry);
    else this.show(entry);
  }

  /** Takes the scenes' current versions. */
  renewScenes(scenes) {
    for (const entry of this.entries)
      entry.scene &&= scenes.find(({ name }) => name === entry.scene.name) ?? entry.scene;
  }

  remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    if (entry === this.against) this.against = undefined;
    if (entry === this.shapes) [this.shapes, this.against] = [this.against ?? this.sources[0], undefined];
  }

  /** Showing the compared file turns the comparison round, and showing a third ends it. */
  show(entry) {
    if (entry === this.shapes) return;
    const isTurn = entry === this.against;
    if (isTurn) entry.searching = { ...this.shapes.searching };
    [this.shapes, this.against] = [entry, isTurn ? this.shapes : undefined];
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

  /** What a chosen entry is called: by its folders too, only if the other has its name. */
  nameOf({ path }) {
    return new Set(this.chosen.map((entry) => baseName(entry.path))).size < this.chosen.length ? path : baseName(path);
  }

  /** The names of an entry's layers. A list of COCO results has none, and takes those of the other chosen file. */
  layerNamesOf(entry) {
    return [entry, ...this.chosen].find(({ categories, reading }) => categories && !("layerColumn" in reading))
      ?.categories;
  }

  /** The paths that the chosen maps name and that nothing here matches. */
  get missing() {
    return [...new Set(this.chosen.flatMap((entry) => dependenciesOf(entry, this.entries).missing))];
  }

  /** The parts of a form with these entries, by field, and all that they need. */
  partsOf(fields) {
    const own = Object.entries(fields).map(([field, entry]) => ({ field, entry, path: entry.path }));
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

  async #entryOf({ file, path }) {
    const namesakes = this.entries.filter((entry) => entry.file && entry.path === entry.folder + path);
    const verdicts = await Promise.all(namesakes.map((entry) => isSameFile(entry.file, file)));
    return namesakes[verdicts.indexOf(true)];
  }

  #freeFolderFor(files) {
    const taken = new Set(this.entries.map(({ path }) => path));
    for (let serial = 1; ; serial++) {
      const folder = serial === 1 ? "" : `folder ${serial}/`;
      if (!files.some(({ path }) => taken.has(folder + path))) return folder;
    }
  }

  #newEntry(folder, path) {
    this.entries.push({ folder, path: folder + path, reading: {}, searching: {} });
    return this.entries.at(-1);
  }

  #put({ file, text, role, references, categories }, entry) {
    return Object.assign(entry, { file, text, role, references, categories });
  }
}

const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** Whether two files have the same bytes, or the earlier has changed on disk, after which it cannot be read. */
async function isSameFile(earlier, file) {
  const [before, now] = await Promise.all([earlier, file].map((each) => bytesOf(each).catch(() => undefined)));
  return !before || (now !== undefined && sameItems(before, now));
}
