// @ts-check
// How a file's coordinates are drawn, and the units in which its shapes are measured.

/** @typedef {{rings: number[][][], radius: number, closed: boolean}} Outline */

/**
 * @typedef {object} Coordinates
 * @property {boolean} isLonLat
 * @property {{length?: string, area?: string}} units
 * @property {(outline: Outline) => Outline} project from the file's coordinates to the stage's
 */

const RADIANS_PER_DEGREE = Math.PI / 180;
/** Along a meridian, on a sphere of the Earth's mean radius. */
const METRES_PER_DEGREE = 6_371_009 * RADIANS_PER_DEGREE;

/** @type {Coordinates} */
export const PLANAR = { isLonLat: false, units: {}, project: (outline) => outline };

/**
 * Longitude and latitude, drawn in metres by the equirectangular projection that is undistorted at the outlines' middle
 * latitude. A radius is in metres already. Outlines that all lie nearer to the antimeridian than to Greenwich are drawn
 * side by side across it.
 *
 * @param {Outline[]} outlines
 * @returns {Coordinates}
 */
export function lonLatAround(outlines) {
  const rings = outlines.map(({ rings: [outer] }) => outer);
  const latitudes = rings.flat().map(([, latitude]) => latitude);
  const south = latitudes.reduce((a, b) => Math.min(a, b), 90);
  const north = latitudes.reduce((a, b) => Math.max(a, b), -90);
  const metresEast = METRES_PER_DEGREE * Math.cos(((south + north) / 2) * RADIANS_PER_DEGREE);
  const wraps = rings.every((ring) => ring.every(([x]) => x > 90) || ring.every(([x]) => x < -90));
  /** @param {number[]} place */
  const projected = ([x, y]) => [(wraps && x < 0 ? x + 360 : x) * metresEast, y * METRES_PER_DEGREE];
  return {
    isLonLat: true,
    units: { length: "m", area: "m²" },
    project: (outline) => ({ ...outline, rings: outline.rings.map((ring) => ring.map(projected)) }),
  };
}
