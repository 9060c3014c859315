// A request is {route, query?} with one of: `json`, a value; `text`, a file's content; `files`, a list of File.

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
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""));
  return url.href;
}

export async function post(request) {
  return (await send(request, { method: "POST", body: bodyOf(request) })).text();
}

export const answerTo = async (request) => JSON.parse(await post(request));

export const pictureOf = (request, options) => post({ ...request, query: { format: "svg", ...options } });

let description;

/** The examples in the API's own description, by file name, each {summary, value}. */
export async function examplesOf(...routes) {
  description ??= await (await send({ route: "v3/api-docs" })).json();
  const forms = routes.flatMap((route) => Object.values(description.paths[`/${route}`].post.requestBody.content));
  return Object.assign({}, ...forms.map((form) => form.examples));
}

function bodyOf({ json, text, files }) {
  if (json) return new Blob([JSON.stringify(json)], { type: "application/json" });
  // With no content type, the service recognises the file.
  if (text) return new Blob([text]);
  const form = new FormData();
  files.forEach((file) => form.append("file", file));
  return form;
}

async function send(request, init) {
  const headers = apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {};
  const response = await fetch(urlOf(request), { ...init, headers }).catch((error) => {
    throw new Refusal({ title: "No answer", detail: `The request did not reach the service: ${error.message}` });
  });
  if (response.ok) return response;
  // A proxy in between may answer with a page of its own.
  const bare = { status: response.status, title: `HTTP ${response.status}`, detail: response.statusText };
  throw new Refusal({ ...bare, ...(await response.json().catch(() => ({}))) }, init && request);
}
