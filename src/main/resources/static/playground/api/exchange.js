import { html } from "../common/dom.js";
import { answerTo, Refusal } from "./client.js";
import { curlOf, formatted } from "./curl.js";

const SHOWN_CHARACTERS = 6000;
/** More items of a list than fit in those characters, so that a large answer is not formatted whole. */
const FORMATTED_ITEMS = 3000;
/** An update that takes longer than this says that it is waiting. */
const PATIENCE_MILLISECONDS = 400;

/**
 * A view's traffic with the API: its request as curl, the answer, the warnings and any problem. Each view has panels of
 * its own, so a late answer never shows in another.
 */
export class Exchange {
  #view;
  #request;
  #render;

  /** `render` turns the text of a problem or a warning into a list of nodes. */
  constructor(view, render = (text) => [text]) {
    this.#view = view;
    this.#render = render;
    view.append(document.querySelector("#exchange").content.cloneNode(true));
    this.#part("summary").after(document.querySelector("#messages").content.cloneNode(true));
    this.#part("copy").addEventListener("click", () => this.#copy());
  }

  /** Sends the view's main request and shows it. */
  async ask(request) {
    this.#showRequest(request);
    const started = performance.now();
    const answer = await answerTo(request);
    this.#showAnswer(answer, `${Math.round(performance.now() - started)} ms round trip`);
    return answer;
  }

  clear() {
    ["problem", "warnings", "exchange"].forEach((name) => (this.#part(name).hidden = true));
  }

  /**
   * Wraps the view's update so that runs never overlap, and calls made during one cause a single further run. `update`
   * is given a function that tells whether such a run is due. A refusal is shown, unless `onRefusal` returns true to
   * say that it has done so itself.
   */
  updater(update, onRefusal) {
    let running = false;
    let due = false;
    return async () => {
      due = true;
      if (running) return;
      running = true;
      this.#view.ariaBusy = "true";
      try {
        while (due) {
          due = false;
          await this.#waitFor(update(() => due)).catch((error) => this.#refuse(error, onRefusal));
        }
      } finally {
        running = false;
        this.#view.ariaBusy = "false";
      }
    };
  }

  /** Waits for work beside the view's updates, and shows its refusal. */
  attempt(work) {
    return this.#waitFor(work).catch((error) => this.#refuse(error));
  }

  #waitFor(work) {
    const timer = setTimeout(() => this.#view.classList.add("waiting"), PATIENCE_MILLISECONDS);
    return work.finally(() => {
      clearTimeout(timer);
      this.#view.classList.remove("waiting");
    });
  }

  #refuse(error, onRefusal) {
    if (!(error instanceof Refusal)) throw error;
    const { status, title, detail, errors = [] } = error.problem;
    if (error.request) this.#showRequest(error.request);
    this.#showAnswer(error.problem, status ? `HTTP ${status}` : "");
    if (onRefusal?.(error) === true) return;
    const text = status === 401 ? "This service needs an API key. Enter one at the foot of the page." : detail;
    const others = errors
      .slice(1)
      .map((violation) => this.#message("li", `${placeOf(violation)}: ${violation.detail}`));
    this.#part("problem").replaceChildren(
      html("strong", {}, title),
      this.#message("p", text),
      html("ul", {}, ...others),
    );
    this.#part("problem").hidden = false;
  }

  #message(tag, text) {
    return html(tag, {}, ...this.#render(text));
  }

  #showRequest(request) {
    // A copy, since a drag goes on changing the view's shapes.
    this.#request = request.json ? structuredClone(request) : request;
    const onDisk = request.parts?.find((part) => !part.text);
    this.#part("exchange").hidden = false;
    this.#part("where").textContent = onDisk ? `Run it in the folder that holds ${onDisk.path.split("/")[0]}.` : "";
    this.#part("curl").textContent = shortened(curlOf(request));
  }

  #showAnswer(answer, status) {
    const start = Object.entries(answer).map(([key, value]) => [
      key,
      Array.isArray(value) ? value.slice(0, FORMATTED_ITEMS) : value,
    ]);
    this.#part("answer").textContent = shortened(formatted(Object.fromEntries(start)));
    this.#part("status").textContent = status;
    this.#part("warnings").replaceChildren(...(answer.warnings ?? []).map((warning) => this.#message("li", warning)));
    this.#part("warnings").hidden = !answer.warnings;
    this.#part("problem").hidden = true;
  }

  async #copy() {
    const command = `${curlOf(this.#request)}\n`;
    const button = this.#part("copy");
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP, other than on localhost.
      this.#part("curl").textContent = command;
      getSelection().selectAllChildren(this.#part("curl"));
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy as curl"), 1500);
  }

  #part(name) {
    return this.#view.querySelector(`.${name}`);
  }
}

const placeOf = ({ file, pointer, line }) => [file, pointer, line && `line ${line}`].filter(Boolean).join(" ");

const shortened = (text) =>
  text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}\n… (only the start is shown)` : text;
