import { parametersOf } from "../api/description.js";
import { button, controlsOf, html, option } from "../common/dom.js";
import { sameItems } from "../common/lists.js";
import { decoded, passagesOf, remediesIn } from "./remedies.js";

/** Parameters that choose the form of the request or the answer, which is the page's to choose. */
const OWN = ["format", "yAxis", "cells", "broadPhase", "detail", "fields", "ignoreUnknown", "listOptions"];
/** Options whose values are lists to which a remedy adds. */
const CUMULATIVE = ["columns", "ignoreColumns"];
/** Options that say which shapes meet, so that a remedy for one file of a comparison needs the same of the other. */
const MUTUAL = ["groupColumn", "layerColumn"];
const EXAMPLES = {
  columns: "x:left,y:top,width:5,height:6",
  layerPairs: "same, or hero:*",
  layers: "walls,things",
  solidLayers: "ground,walls",
};

/**
 * A field for each option of a question: once for the search, and once for each chosen file to say how it is read. They
 * come from the API's description, so any that an error names is there.
 */
export class OptionsForm {
  #element;
  #library;
  #question;
  #onChange;
  /** The parameters, by the member of an entry that holds their values: `searching` or `reading`. */
  #parameters;
  /** What the fields were made for, each {section, entry, values}. */
  #groups = [];
  #chosen = [];

  constructor(element, library, question, onChange) {
    this.#element = element;
    this.#library = library;
    this.#question = question;
    this.#onChange = onChange;
  }

  /** Shows the options of the chosen files, which the fields then change in place. */
  async update() {
    this.#parameters ??= await parametersByKind(this.#question);
    const { chosen, shapes } = this.#library;
    this.#element.hidden = !shapes;
    if (!shapes || sameItems(chosen, this.#chosen)) return;
    this.#chosen = chosen;
    const searching = this.#parameters.searching.filter(({ name }) => name !== "match" || chosen.length > 1);
    const files = chosen.filter(({ scene }) => !scene);
    this.#groups = [
      this.#groupOf(this.#question.title, undefined, shapes.searching, searching),
      ...files.map((entry) =>
        this.#groupOf(`How to read ${this.#library.nameOf(entry)}`, entry, entry.reading, this.#parameters.reading),
      ),
    ];
    this.#element.replaceChildren(...this.#groups.map(({ section }) => section));
  }

  /** A message of the API as text, with a button in place of each remedy that it spells. */
  withRemedies(message) {
    const remedies = this.#remediesIn(message);
    const parts = remedies.flatMap((remedy, index) => [
      message.slice(remedies[index - 1]?.end ?? 0, remedy.start),
      button({ class: "remedy" }, () => this.#apply(remedies.filter(({ text }) => text === remedy.text)), remedy.text),
    ]);
    return [...parts, message.slice(remedies.at(-1)?.end ?? 0)];
  }

  /** Marks the options that a problem document names. */
  highlightProblem(problem) {
    this.highlight([problem, ...(problem.errors ?? [])].map(({ detail }) => detail));
  }

  /** Marks the options that messages name. One that is a common word counts only as `name=` or "option name". */
  highlight(messages) {
    const passages = messages.flatMap((message) => passagesOf(message, this.#files));
    for (const { section, entry, values } of this.#groups) {
      const own = passages.filter((passage) => this.#concerns(passage, entry));
      for (const control of Object.values(controlsOf(section))) {
        const { name } = control;
        const mention = new RegExp(
          /[A-Z]/.test(name) || name in values ? `\\b${name}\\b` : `\\b${name}=|option '?${name}\\b`,
        );
        const isNamed = own.some(({ text }) => mention.test(text));
        control.classList.toggle("named", isNamed);
        if (isNamed) section.open = true;
      }
    }
  }

  get #files() {
    return this.#library.chosen.map((entry) => this.#library.nameOf(entry));
  }

  /** An option of the search that is already in force is only being mentioned. */
  #remediesIn(message) {
    const remedies = remediesIn(message, this.#files, Object.values(this.#parameters ?? {}).flat());
    return remedies.filter(({ name, value }) => this.#library.shapes?.searching[name] !== value);
  }

  /** Takes one remedy, as each passage that offers it has it. */
  #apply(remedies) {
    const [{ list, name, value }] = remedies;
    for (const { section, entry, values } of this.#groups) {
      const control = controlsOf(section)[name];
      const isNeeded = MUTUAL.includes(name) && !list && !(name in values);
      if (!control || !(isNeeded || remedies.some((remedy) => this.#concerns(remedy, entry)))) continue;
      const earlier = CUMULATIVE.includes(name) && values[name] ? values[name].split(",") : [];
      values[name] = [...new Set([...earlier, ...value.split(",")])].join(",");
      control.value = textOf(name, values[name]);
    }
    this.#onChange();
  }

  /** A remedy may name its list. Else a passage that names no file is about them all, and any may be about the search. */
  #concerns({ file, list }, entry) {
    if (list) return entry && list === this.#question.lists[this.#library.chosen.indexOf(entry)].name;
    return !entry || !file || file === this.#library.nameOf(entry);
  }

  #groupOf(title, entry, values, parameters) {
    const fields = parameters.map((parameter) => this.#fieldOf(parameter, values));
    const section = html(
      "details",
      { class: entry ? "reading" : "searching", open: !entry || Object.keys(values).length > 0 },
      html("summary", {}, title),
      html("div", { class: "fields" }, ...fields),
    );
    return { section, entry, values };
  }

  #fieldOf({ name, description, schema }, values) {
    const choices = schema.type === "boolean" ? ["true"] : schema.enum;
    const control = choices
      ? html("select", { name, autocomplete: "off" }, option("", "default"), ...choices.map((choice) => option(choice)))
      : html("input", {
          name,
          autocomplete: "off",
          autocapitalize: "off",
          spellcheck: "false",
          placeholder: EXAMPLES[name],
        });
    control.value = textOf(name, values[name]);
    control.addEventListener("change", () => {
      if (control.value === "") delete values[name];
      else values[name] = valueOf(name, control.value);
      this.#onChange();
    });
    return html("label", { title: description?.replaceAll("`", ""), class: name in EXAMPLES && "wide" }, name, control);
  }
}

async function parametersByKind({ route, lists }) {
  const reading = (await parametersOf("v1/import")).map(({ name }) => name);
  const own = [...OWN, ...lists.map(({ name }) => name)];
  const parameters = (await parametersOf(route)).filter(({ name }) => !own.includes(name) && !name.endsWith("Scene"));
  return Object.groupBy(parameters, ({ name }) => (reading.includes(name) ? "reading" : "searching"));
}

/** A field also takes `name=value`, as messages spell it. That is how to give an empty value, which means none. */
const valueOf = (name, text) =>
  text.trim().startsWith(`${name}=`) ? decoded(text.trim().slice(name.length + 1)) : text;

const textOf = (name, value) => (value === "" ? `${name}=` : (value ?? ""));
