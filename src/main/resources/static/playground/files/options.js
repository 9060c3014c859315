import { parametersOf } from "../api/description.js";
import { html, option } from "../common/dom.js";

/** Parameters of /v1/pairs that choose the form of the answer, which is the page's to choose. */
const OWN = ["format", "yAxis", "cells", "broadPhase", "detail", "fields"];
/** Parameters that mean nothing for a single file. */
const NEED_TWO_FILES = ["match"];
const EXAMPLES = {
  columns: "x:left,y:top,width:5,height:6",
  layerPairs: "same, or hero:*",
  layers: "walls,things",
  solidLayers: "ground,walls",
};

/** A field for each option of /v1/pairs. They come from the API's description, so any that an error names is there. */
export class OptionsForm {
  #element;
  #onChange;
  /** The names of the options that say how a file is read. */
  #reading;
  #values = {};

  constructor(element, onChange) {
    this.#element = element;
    this.#onChange = onChange;
  }

  async load() {
    if (this.#reading) return;
    this.#reading = (await parametersOf("v1/import")).map(({ name }) => name);
    const parameters = (await parametersOf("v1/pairs")).filter(({ name }) => !OWN.includes(name));
    for (const parameter of parameters) {
      this.#element
        .querySelector(this.#reading.includes(parameter.name) ? ".reading" : ".searching")
        .append(this.#fieldOf(parameter));
    }
  }

  /** Shows `values`, which the fields then change in place. */
  edit(values, hasTwoFiles) {
    const isNew = values !== this.#values;
    this.#values = values;
    for (const control of this.#controls) {
      control.disabled = NEED_TWO_FILES.includes(control.name) && !hasTwoFiles;
      if (control.disabled) delete values[control.name];
      if (isNew || control.disabled) control.value = values[control.name] ?? "";
    }
  }

  get all() {
    return { ...this.#values };
  }

  get reading() {
    return Object.fromEntries(Object.entries(this.#values).filter(([name]) => this.#reading.includes(name)));
  }

  /** Marks the options that messages name. One that is a common word counts only as `name=` or "option name". */
  highlight(messages) {
    for (const control of this.#controls) {
      const { name } = control;
      const mention = new RegExp(
        /[A-Z]/.test(name) || name in this.#values ? `\\b${name}\\b` : `\\b${name}=|option '?${name}\\b`,
      );
      const isNamed = messages.some((message) => mention.test(message));
      control.classList.toggle("named", isNamed);
      if (isNamed) control.closest("details")?.setAttribute("open", "");
    }
  }

  get #controls() {
    return this.#element.querySelectorAll("[name]");
  }

  #fieldOf({ name, description, schema }) {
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
    control.addEventListener("change", () => {
      if (control.value === "") delete this.#values[name];
      else this.#values[name] = control.value;
      this.#onChange();
    });
    return html("label", { title: description?.replaceAll("`", ""), class: name in EXAMPLES && "wide" }, name, control);
  }
}
