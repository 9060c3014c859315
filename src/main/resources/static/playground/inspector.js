import { html } from "./dom.js";

/** Shows a shape's fields for editing. Any number goes through, so that the API is the one to refuse it. */
export function inspect(fieldset, shape, onEdit) {
  const fields = Object.keys(shape).filter((field) => field !== "type" && field !== "id");
  fieldset.querySelector("legend").textContent = `${shape.id} (${shape.type})`;
  fieldset.querySelector(".fields").replaceChildren(...fields.map((field) => editor(shape, field, onEdit)));
}

function editor(shape, field, onEdit) {
  const isList = field === "points";
  const value = isList ? shape.points.join(" ") : shape[field];
  const input = html("input", { name: field, value, ...(!isList && { type: "number", step: "any" }) });
  input.addEventListener("input", () => {
    const edited = isList ? pointsIn(input.value) : input.valueAsNumber;
    if (![edited].flat(2).every(Number.isFinite)) return;
    shape[field] = edited;
    onEdit();
  });
  return html("label", { class: isList ? "wide" : "" }, field, input);
}

function pointsIn(text) {
  const pairs = text.trim().split(/\s+/).map((pair) => pair.split(","));
  return pairs.map(([x, y]) => [parseFloat(x), parseFloat(y)]);
}
