import { download } from "../common/download.js";

/** Saves rows of numbers and texts as CSV (RFC 4180). The byte order mark tells a spreadsheet that it is UTF-8. */
export function downloadCsv(name, rows) {
  const text = rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("");
  download(name, "text/csv", `\ufeff${text}`);
}

function cellOf(value = "") {
  if (typeof value === "number" || /^-[\d.]+$/.test(value)) return value;
  // An apostrophe keeps a spreadsheet from running a caller's text as a formula.
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
