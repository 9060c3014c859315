// The service's OpenAPI document, from which the page takes its scenes and options.

import { option } from "../common/dom.js";
import { get } from "./client.js";

let description;

async function operationOf(route) {
  description ??= await get("v3/api-docs");
  return description.paths[`/${route}`].post;
}

/** A route's examples, by file name, each {summary, value}. */
export async function examplesOf(route) {
  const forms = Object.values((await operationOf(route)).requestBody.content);
  return Object.assign({}, ...forms.map((form) => form.examples));
}

/** A copy of the example that `select` names. An empty `select` is first filled with the route's examples. */
export async function chosenExample(route, select) {
  const examples = Object.entries(await examplesOf(route)).filter(([name]) => name.endsWith(".json"));
  if (select.length === 0) select.append(...examples.map(([name, { summary }]) => option(name, summary)));
  return structuredClone(examples[select.selectedIndex][1].value);
}

/** A route's query parameters, each {name, description, schema}. */
export async function parametersOf(route) {
  const { parameters } = await operationOf(route);
  return parameters.map(resolved).map((parameter) => ({ ...parameter, schema: resolved(parameter.schema) }));
}

function resolved(node) {
  const keys = node.$ref?.split("/").slice(1);
  return keys ? keys.reduce((parent, key) => parent[key], description) : node;
}
