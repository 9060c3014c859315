// @ts-check

import { get, Refusal } from "../api/client.js";
import { option } from "../common/dom.js";

/** @import { Library } from "./library.js" */
/** @typedef {{name: string, version: string, coordinates?: string}} NamedScene */

/** A menu of the service's named scenes, which is hidden while there are none. */
export class SceneMenu {
  #select;
  #prompt;
  #library;
  /** @type {NamedScene[]} */
  #scenes = [];

  /**
   * @param {HTMLSelectElement} select whose first option is its prompt
   * @param {Library} library
   * @param {() => void} onChange called once a scene has been added to the library
   */
  constructor(select, library, onChange) {
    this.#select = select;
    this.#prompt = select.options[0];
    this.#library = library;
    select.addEventListener("change", () => {
      library.addScene(this.#scenes[select.selectedIndex - 1]);
      select.selectedIndex = 0;
      onChange();
    });
  }

  /** Keeps the last list if the service refuses, since files can be looked at without it. */
  async update() {
    try {
      this.#scenes = (await get("v1/scenes")).scenes;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    this.#library.renewScenes(this.#scenes);
    this.#select.replaceChildren(this.#prompt, ...this.#scenes.map(({ name }) => option(name)));
    this.#select.hidden = this.#scenes.length === 0;
  }
}
