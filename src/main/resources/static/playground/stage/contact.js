// A contact between two shapes, as marks on a stage and as facts beside it.

import { number, quantity, vector } from "../common/format.js";
import { figure } from "./figure.js";
import { point, segment } from "./shapes.js";

/** The closest points and the gap between them, or the deepest points and the push that frees b. */
export function contactMarks({ relation, pointA, pointB }) {
  const link = figure(segment(pointB, pointA), relation === "overlapping" ? "arrow" : "ghost");
  return [link, figure(point(pointA), "mark"), figure(point(pointB), "mark")];
}

export function contactFacts({ relation, distance, depth, normal, area, iou }, units = {}) {
  return [
    ["relation", relation],
    relation === "separate" ? ["distance", quantity(distance, units.length)] : ["depth", quantity(depth, units.length)],
    ["normal", vector(normal)],
    ["area", quantity(area, units.area)],
    ["iou", number(iou)],
  ];
}
