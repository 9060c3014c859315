// Numbers as people read them. Only 0 reads as 0, whatever the scene's units.

const LARGE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
/** A vector's component that is this much smaller than its length is rounding. */
const NEGLIGIBLE = 1e-9;

export function number(value) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-4 || size >= 1e12) return value.toExponential(2);
  return (size < 1 ? SMALL : LARGE).format(value);
}

export const quantity = (value, unit) => (unit ? `${number(value)} ${unit}` : number(value));

export function vector({ x, y }) {
  const component = (value) => number(Math.abs(value) < NEGLIGIBLE * Math.hypot(x, y) ? 0 : value);
  return `(${component(x)}, ${component(y)})`;
}

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A shape's id, or else its kind and position. */
export const nameOf = (shape, kind, index) => shape.id ?? `${kind} ${index}`;
