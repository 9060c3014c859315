import { centreOf } from "./figure.js";

const MARGIN_PIXELS = 24;
const [MIN_SCALE, MAX_SCALE] = [1e-15, 1e15];

/**
 * The map between a scene's units and a stage's CSS pixels. It is applied here, in doubles, because a canvas transforms
 * in single precision, which is too coarse for map coordinates.
 */
export class Camera {
  /** The point of the scene at the middle of the stage. */
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  scale = 1;
  /** 1 if y grows down the page, -1 if up. */
  ySign = 1;
  width = 0;
  height = 0;

  screenX(x) {
    return this.width / 2 + (x - this.x) * this.scale;
  }

  screenY(y) {
    return this.height / 2 + (y - this.y) * this.scale * this.ySign;
  }

  toWorld({ x, y }) {
    return {
      x: this.x + (x - this.width / 2) / this.scale,
      y: this.y + ((y - this.height / 2) / this.scale) * this.ySign,
    };
  }

  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** The part of the scene that is on the stage. */
  get bounds() {
    const [dx, dy] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { minX: this.x - dx, minY: this.y - dy, maxX: this.x + dx, maxY: this.y + dy };
  }

  /** The bounds that `fit` would show just as the camera does now. */
  get framing() {
    const { minX, minY, maxX, maxY } = this.bounds;
    const margin = MARGIN_PIXELS / this.scale;
    return { minX: minX + margin, minY: minY + margin, maxX: maxX - margin, maxY: maxY - margin };
  }

  /** The power of ten nearest to a pixel. Drags go in such steps, so that shapes can be made to touch exactly. */
  get step() {
    return 10 ** Math.round(Math.log10(1 / this.scale));
  }

  /** Shows `bounds` on at most `share` of the stage's width and height. */
  fit(bounds, share = 1) {
    if (!(bounds.minX <= bounds.maxX)) return;
    const room = (pixels) => Math.max(1, (pixels - 2 * MARGIN_PIXELS) * share);
    const scale = Math.min(
      room(this.width) / (bounds.maxX - bounds.minX),
      room(this.height) / (bounds.maxY - bounds.minY),
    );
    Object.assign(this, centreOf(bounds), Number.isFinite(scale) && { scale });
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= (dy / this.scale) * this.ySign;
  }

  /** Keeps what is under the pixel `at` where it is. */
  zoom(factor, at = this.middle) {
    const fixed = this.toWorld(at);
    this.scale = Math.min(Math.max(this.scale * factor, MIN_SCALE), MAX_SCALE);
    this.pan(at.x - this.screenX(fixed.x), at.y - this.screenY(fixed.y));
  }
}
