// @ts-check
// The remedies in the API's refusals and warnings, which spell them as in a query string: `option=value`, or
// `list.option=value` for the file of one list.

/** @typedef {{text: string, start: number, file?: string}} Passage */
/** @typedef {Passage & {end: number, list?: string, name: string, value: string}} Remedy */
/** @typedef {{name: string, allowEmptyValue?: boolean}} Parameter */

/** The value ends before the sentence's own punctuation. "As in columns=" only shows the form, with made-up names. */
const REMEDY = /(?<=^|[\s(])(?!(?<=as in )[\w.]*columns=)(?:(\w+)\.)?(\w+)=(\S*?)(?=[.,;:)]*(?:\s|$))/g;

/**
 * Cuts a message where it turns to one of the files, which it does by starting a sentence with that file's name.
 *
 * @param {string} message
 * @param {string[]} files
 * @returns {Passage[]}
 */
export function passagesOf(message, files) {
  /** @type {Omit<Passage, "text">[]} */
  const turns = [{ start: 0 }];
  for (const { index: start } of message.matchAll(/^|(?<=\. )/g)) {
    const file = files.find((name) => message.startsWith(name, start) && /[ :]/.test(message[start + name.length]));
    if (file) turns.push({ start, file });
  }
  return turns.map((turn, index) => ({ ...turn, text: message.slice(turn.start, turns[index + 1]?.start) }));
}

/**
 * @param {string} message
 * @param {string[]} files
 * @param {Parameter[]} parameters the options that can be set
 * @returns {Remedy[]} in the message's order
 */
export function remediesIn(message, files, parameters) {
  return passagesOf(message, files).flatMap(({ text: passage, start: offset, file }) =>
    [...passage.matchAll(REMEDY)].flatMap(({ 0: text, 1: list, 2: name, 3: value, index }) => {
      // With a list and no value, it too only shows the form.
      const isKnown = parameters.some((each) => each.name === name && (value || (each.allowEmptyValue && !list)));
      const start = offset + index;
      return isKnown ? [{ text, start, end: start + text.length, file, list, name, value: decoded(value) }] : [];
    }),
  );
}

/**
 * A value as the service would read it from a query string.
 *
 * @param {string} text
 */
export const decoded = (text) => new URLSearchParams(`value=${text}`).get("value") ?? "";
