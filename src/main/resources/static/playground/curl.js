import { apiKey, urlOf } from "./api.js";

const LINE_WIDTH = 88;

/** A POSIX shell command that makes the request, and pipes its answer to the route `request.pipeTo` if there is one. */
export function curlOf(request) {
  const pipe = request.pipeTo ? ` | ${start({ route: request.pipeTo })} -d @-` : "";
  if (request.files) {
    const parts = request.files.map((file) => `-F ${quoted(`file=@"${file.name.replace(/["\\]/g, "\\$&")}"`)}`);
    return `${start(request)} ${parts.join(" ")}${pipe}`;
  }
  // A here-document holds a body of any size, which an argument does not.
  const body = request.text?.trimEnd() ?? formatted(request.json);
  return `${start(request)} --data-binary @- <<'END'${pipe}\n${body}\nEND`;
}

/** JSON that keeps on one line whatever fits there, and whatever has no parts to indent. */
export function formatted(value, indent = "") {
  const line = JSON.stringify(value);
  if (isPlain(value) || Object.values(value).every(isPlain) || indent.length + line.length <= LINE_WIDTH) return line;
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => inner + (isList ? "" : `${JSON.stringify(key)}: `) + formatted(member, inner));
  return `${isList ? "[" : "{"}\n${members.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

const isPlain = (value) => value === null || typeof value !== "object";

// The key itself stays off the screen and out of the clipboard.
const start = (request) => `curl -sS ${quoted(urlOf(request))}${apiKey() ? ' -H "Authorization: Bearer $HITBOX_KEY"' : ""}`;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
