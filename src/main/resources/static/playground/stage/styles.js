// How each kind of figure looks. `colour` names a custom property of page.css, and `fill` is the opacity inside.

export const STYLES = {
  shape: { colour: "shape", fill: 0.14 },
  second: { colour: "second", fill: 0.14 },
  hit: { colour: "hit", fill: 0.1, hatched: true },
  secondHit: { colour: "second", fill: 0.1, hatched: true },
  fixed: { colour: "muted", fill: 0.18 },
  unknown: { colour: "muted", fill: 0.06 },
  faint: { colour: "faint" },
  area: { colour: "muted", fill: 0.08, dash: [4, 4] },
  walls: { colour: "muted", width: 2 },
  joint: { colour: "second", width: 1.5 },
  selected: { colour: "ink", width: 3 },
  chosen: { colour: "ink", fill: 0.16, width: 3 },
  hovered: { colour: "ink", fill: 0.08, width: 2 },
  partner: { colour: "hit", fill: 0.16, width: 2.5 },
  region: { colour: "mark", fill: 0.55, width: 2 },
  mark: { colour: "mark", width: 2 },
  arrow: { colour: "mark", width: 2.5, arrowhead: true },
  ghost: { colour: "mark", dash: [3, 5] },
};
