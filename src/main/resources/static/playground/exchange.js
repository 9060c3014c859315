// The panels that every view shares: the current request as curl, its answer, its warnings and any problem.

import { answerTo, Refusal } from "./api.js";
import { curlOf, formatted } from "./curl.js";
import { html } from "./dom.js";

const SHOWN_CHARACTERS = 6000;
const panel = (id) => document.getElementById(id);
let current;

/** Sends a view's main request and shows it. */
export async function ask(request) {
  showRequest(request);
  const started = performance.now();
  const answer = await answerTo(request);
  if (current === request) showAnswer(answer, `${Math.round(performance.now() - started)} ms round trip`);
  return answer;
}

export function clearExchange() {
  current = undefined;
  ["curl", "answer", "status"].forEach((id) => showText(id, ""));
  ["problem", "warnings", "exchange"].forEach((id) => (panel(id).hidden = true));
}

/**
 * Wraps a view's update so that runs never overlap, and calls made during one cause a single further run. A refusal is
 * shown, and `onRefusal` can then take down what is no longer true.
 */
export function updater(view, update, onRefusal) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted && !view.hidden) {
        wanted = false;
        await update().catch((error) => view.hidden || refuse(error, onRefusal));
      }
    } finally {
      running = false;
    }
  };
}

function refuse(error, onRefusal) {
  if (!(error instanceof Refusal)) throw error;
  const { status, title, detail, errors = [] } = error.problem;
  if (error.request) showRequest(error.request);
  showAnswer(error.problem, status ? `HTTP ${status}` : "");
  const others = errors.slice(1).map((fault) => html("li", {}, `${placeOf(fault)}: ${fault.detail}`));
  panel("problem").replaceChildren(html("strong", {}, title), html("p", {}, detail), html("ul", {}, ...others));
  panel("problem").hidden = false;
  if (status === 401) panel("key").focus();
  onRefusal();
}

const placeOf = ({ file, pointer, line }) => [file, pointer, line && `line ${line}`].filter(Boolean).join(" ");

function showRequest(request) {
  current = request;
  panel("exchange").hidden = false;
  showText("curl", curlOf(request));
}

function showAnswer(answer, status) {
  showText("answer", formatted(answer));
  showText("status", status);
  panel("warnings").replaceChildren(...(answer.warnings ?? []).map((warning) => html("li", {}, warning)));
  panel("warnings").hidden = !answer.warnings;
  panel("problem").hidden = true;
}

function showText(id, text) {
  panel(id).textContent = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}\n… (only the start is shown)` : text;
}

async function copy() {
  const command = `${curlOf(current)}\n`;
  try {
    await navigator.clipboard.writeText(command);
    panel("copy").textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages on plain HTTP, other than on localhost.
    panel("curl").textContent = command;
    getSelection().selectAllChildren(panel("curl"));
    panel("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (panel("copy").textContent = "Copy as curl"), 1500);
}

panel("copy").addEventListener("click", copy);
