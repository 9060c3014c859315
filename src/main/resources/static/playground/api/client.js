// A request is {route, query?} with either `json`, a value, or `parts`, a multipart form. Without
// parts, it has no body.
// A part is {field, file, filename, path}, with `text` as well if the file is on no disk.

/** A refusal, holding the API's problem document and the request that drew it. */
export class Refusal extends Error {
  constructor(problem, request) {
    super(problem.detail);
    Object.assign(this, { problem, request });
  }
}

export const apiKey = () => document.querySelector("#key").value.trim();

export function urlOf({ route, query = {} }) {
  const url = new URL(route, document.baseURI);
  // Commas and colons need no escape in a query, and lists are easier to read without.
  url.search = String(new URLSearchParams(query)).replace(/%2C|%3A/g, decodeURIComponent);
  return url.href;
}

export const get = async (route) => JSON.parse(await send({ route }));

export const answerTo = async (request) => JSON.parse(await post(request));

/** The text of a request's answer in another format. */
export const answerAs = (format, request, options) =>
  post({ ...request, query: { ...request.query, format, ...options } });

const post = (request) => send(request, { method: "POST", body: bodyOf(request) });

function bodyOf({ json, parts }) {
  if (json) return new Blob([JSON.stringify(json)], { type: "application/json" });
  if (parts.length === 0) return undefined;
  const form = new FormData();
  // The service knows a file by its content, and the system's guess from its name may be wrong.
  parts.forEach(({ field, file, filename }) => form.append(field, file.slice(), filename));
  return form;
}

async function send(request, init) {
  const headers = apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {};
  const unanswered = (error) => {
    const hint = request.parts ? " If a file has changed on disk, add it again." : "";
    throw new Refusal({ title: "No answer", detail: `The service did not answer (${error.message}).${hint}` });
  };
  const response = await fetch(urlOf(request), { ...init, headers }).catch(unanswered);
  if (response.ok) return response.text().catch(unanswered);
  // A proxy in between may answer with a page of its own.
  const bare = { status: response.status, title: `HTTP ${response.status}`, detail: response.statusText };
  throw new Refusal({ ...bare, ...(await response.json().catch(() => ({}))) }, init && request);
}
