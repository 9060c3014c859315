// @ts-check
// What can be asked of the user's files.

/**
 * @typedef {object} Question
 * @property {string} route
 * @property {string} title the heading of its options
 * @property {{name: string, label: string, hint: string}[]} lists the route's two lists of shapes, of which the second
 *   may be left out, each with the label and the hint of the button that gives it a file
 */

/** @type {Question} */
export const PAIRS = {
  route: "v1/pairs",
  title: "Which pairs",
  lists: [
    { name: "shapes", label: "Show", hint: "Draw this file, and find its pairs" },
    { name: "against", label: "Compare", hint: "Find the pairs between the shown file and this one" },
  ],
};

/** @type {Question} */
export const PATHS = {
  route: "v1/paths",
  title: "Which conflicts",
  lists: [
    { name: "movers", label: "Tracks", hint: "Take this table's rows as waypoints" },
    { name: "obstacles", label: "Obstacles", hint: "Take this file's shapes as standing in the way" },
  ],
};
