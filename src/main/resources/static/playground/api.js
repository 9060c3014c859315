// A request is {route, query?} with one of: `json`, a value; `text`, a file's content; `files`, a list of File.

/** A refusal, holding the API's problem document. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export const apiKey = () => document.querySelector("#key").value.trim();

export function urlOf({ route, query = {} }) {
  const url = new URL(route, document.baseURI);
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""));
  return url.href;
}

export async function post(request) {
  const headers = request.json ? { "Content-Type": "application/json" } : {};
  return (await send(urlOf(request), { method: "POST", body: bodyOf(request) }, headers)).text();
}

export const answerTo = async (request) => JSON.parse(await post(request));

export const pictureOf = (request, options) => post({ ...request, query: { format: "svg", ...options } });

let description;

/** A route's examples by file name, each {summary, value}, from the API's own description. */
export async function examplesOf(route) {
  description ??= await (await send(urlOf({ route: "v3/api-docs" }))).json();
  const forms = Object.values(description.paths[`/${route}`].post.requestBody.content);
  return Object.assign({}, ...forms.map((form) => form.examples));
}

function bodyOf({ json, text, files }) {
  if (json) return JSON.stringify(json);
  // A blob has no content type, which leaves the service to recognise the file.
  if (text) return new Blob([text]);
  const form = new FormData();
  files.forEach((file) => form.append("file", file));
  return form;
}

async function send(url, init = {}, headers = {}) {
  const authorization = apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {};
  const response = await fetch(url, { ...init, headers: { ...headers, ...authorization } }).catch((error) => {
    throw new Refusal({ title: "No answer", detail: `The request did not reach the service: ${error.message}` });
  });
  if (response.ok) return response;
  // A proxy in between may answer with a page of its own.
  const bare = { status: response.status, title: `HTTP ${response.status}`, detail: response.statusText };
  throw new Refusal({ ...bare, ...(await response.json().catch(() => ({}))) });
}
