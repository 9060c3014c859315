// What the page must know of a file before it is sent. The shapes in it are for the service to read.

const TEXT_NAME = /\.(tm[xj]|ts[xj]|t[xj]|json|xml)(\.gz)?$/i;
const TILED_ROLES = ["map", "tileset", "template"];
/** JSON without one of these keys is not worth parsing. */
const TELLING_KEY = /"(tilesets?|tilecount|template|categories)"/;

/**
 * {role, references?, categories?}. `role` is one of TILED_ROLES, or "shapes" for any other file; `references` are the
 * paths that a Tiled file names; and `categories` are a COCO file's names, by id.
 */
export async function inspectFile(file) {
  const text = TEXT_NAME.test(file.name) ? await textOf(file).catch(() => "") : "";
  const found = /^\s*</.test(text) ? inspectXml(text) : inspectJson(text);
  return found ?? { role: roleByName(file.name) };
}

export const isSupport = ({ role }) => role === "tileset" || role === "template";

/** A damaged file is known by its name, so that it is sent and the service can say what is wrong with it. */
function roleByName(name) {
  if (/\.ts[xj]$/i.test(name)) return "tileset";
  if (/\.t[xj]$/i.test(name)) return "template";
  return /\.tm[xj]$/i.test(name) ? "map" : "shapes";
}

function textOf(file) {
  if (!/\.gz$/i.test(file.name)) return file.text();
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function inspectXml(text) {
  const xml = new DOMParser().parseFromString(text, "text/xml");
  if (xml.querySelector("parsererror")) return undefined;
  const referring = [...xml.querySelectorAll("tileset[source], object[template]")];
  const references = referring.map((element) => element.getAttribute("source") ?? element.getAttribute("template"));
  return tiledFile(xml.documentElement.tagName, references);
}

function inspectJson(text) {
  if (!TELLING_KEY.test(text)) return undefined;
  try {
    const root = JSON.parse(text);
    if (root.annotations)
      return { role: "shapes", categories: new Map(root.categories.map(({ id, name }) => [`${id}`, name])) };
    return tiledFile(root.type ?? (root.tilesets && "map"), referencesIn(root));
  } catch {
    return undefined;
  }
}

function referencesIn({ source, template, tileset, tilesets = [], layers = [], objects = [] }) {
  const children = [tileset ?? [], tilesets, layers, objects].flat();
  return [source, template, ...children.flatMap(referencesIn)].filter((path) => typeof path === "string");
}

function tiledFile(role, references) {
  return TILED_ROLES.includes(role) ? { role, references: [...new Set(references)].filter(Boolean) } : undefined;
}
