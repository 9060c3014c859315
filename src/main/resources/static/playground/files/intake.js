// The files of a drop or of a file dialog, each as {file, path}. A folder's files keep their paths within it.

/** What is worth listing from a folder, which also holds images, licences and the like. */
const DATA_FILE = /\.(csv|tsv|txt|wkt|(geo|nd)?json[ls]?|tm[xj]|ts[xj]|t[xj]|xml|arrows?|feather|ipc|zip)(\.gz)?$/i;
const CLUTTER = /(^|\/)(\.|node_modules\/|licen[cs]e|readme)/i;

/** Calls `onFiles` with those that are chosen in one of the `inputs`. */
export function listenForChoices(inputs, onFiles) {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      onFiles(chosenFiles(input));
      // Otherwise choosing the same file again, once mended, would be no change.
      input.value = "";
    });
  }
}

/** Calls `onFiles` with those that are dropped anywhere on the page. */
export function listenForDrops(onFiles) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onFiles(await droppedFiles(event.dataTransfer));
    });
  }
}

function chosenFiles(input) {
  return [...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })).filter(isWanted);
}

/** To be called during the drop event, after which the items are gone. */
async function droppedFiles({ items }) {
  const walks = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? walk(entry) : { file, path: file.name };
    });
  return (await Promise.all(walks)).flat();
}

const isWanted = ({ path }) => !path.includes("/") || (DATA_FILE.test(path) && !CLUTTER.test(path));

async function walk(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) return isWanted({ path }) ? [{ path, file: await promised(entry.file.bind(entry)) }] : [];
  const reader = entry.createReader();
  const found = [];
  // A folder's entries come in batches, and an empty one is the last.
  for (let batch; (batch = await promised(reader.readEntries.bind(reader))).length > 0;) {
    found.push(...(await Promise.all(batch.filter(({ name }) => !CLUTTER.test(`${name}/`)).map(walk))));
  }
  return found.flat();
}

const promised = (withCallbacks) => new Promise(withCallbacks);
