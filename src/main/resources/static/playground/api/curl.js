// Requests as commands for a POSIX shell.

import { apiKey, urlOf } from "./client.js";

const LINE_WIDTH = 88;

export function curlOf(request) {
  // The key itself stays off the screen and out of the clipboard.
  const start = `curl -sS ${shellQuoted(urlOf(request))}${apiKey() ? ' -H "Authorization: Bearer $HITBOX_KEY"' : ""}`;
  if (request.parts?.length === 0) return `${start} -X POST`;
  if (request.parts)
    return [start, ...request.parts.map((part) => `-F ${shellQuoted(formField(part))}`)].join(" \\\n  ");
  // A here-document holds a body of any size, which an argument does not.
  return `${start} --data-binary @- <<'END'\n${formatted(request.json)}\nEND`;
}

function formField({ field, path, filename, text }) {
  if (text) return `${field}=${formQuoted(text)};filename=${formQuoted(filename)}`;
  // By itself, curl names a part without its folders.
  return `${field}=@${formQuoted(path)}${filename.includes("/") ? `;filename=${formQuoted(filename)}` : ""}`;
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

const formQuoted = (text) => (/^[\w./-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`);

const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
