import { html } from "../common/dom.js";
import { anchorOf, centreOf, intersects, sizeOf } from "./figure.js";
import { STYLES } from "./styles.js";

/** A figure smaller than this many pixels is drawn as a square, which is many times quicker than its outline. */
const SPECK_PIXELS = 4;
const DOT_RADIUS = 4;
/** How far a press may miss. A finger is less exact than a mouse. */
const PICK_PIXELS = matchMedia("(pointer: coarse)").matches ? 14 : 7;
const HATCH_PIXELS = 6;
const LABEL = { height: 15, maxCharacters: 28, maxCount: 150, minFigurePixels: 28 };
/** Among more figures than this, small ones go unlabelled and none is hatched. */
const CROWD = 300;

/** Draws figures on one canvas, through a camera. */
export class Painter {
  #context;
  #camera;

  constructor(canvas, camera) {
    this.canvas = canvas;
    this.#context = canvas.getContext("2d");
    this.#camera = camera;
  }

  /** Returns how many vertices were in view. */
  paint(figures) {
    const context = this.#context;
    const { width, height, bounds } = this.#camera;
    this.#clear(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = "round";
    const visible = figures.filter((figure) => intersects(figure.bounds, bounds));
    const crowded = visible.length > CROWD;
    Map.groupBy(visible, (figure) => figure.style).forEach((alike, style) => this.#draw(alike, STYLES[style], crowded));
    this.#label(
      visible.filter((figure) => figure.label && (!crowded || this.#pixelsOf(figure) >= LABEL.minFigurePixels)),
    );
    return visible.reduce((sum, { vertices }) => sum + vertices, 0);
  }

  /**
   * The figure at a pixel. The nearest of those too small to press inside comes first, then the smallest that is painted
   * there, so that one within another can be picked, and last any that is near or is only an outline.
   */
  pick(figures, at) {
    const { x, y } = this.#camera.toWorld(at);
    const reach = PICK_PIXELS / this.#camera.scale;
    const near = { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
    const candidates = figures.filter((figure) => figure.item !== undefined && intersects(figure.bounds, near));
    const distanceTo = ({ bounds }) => Math.hypot(centreOf(bounds).x - x, centreOf(bounds).y - y);
    const specks = candidates.filter((figure) => this.#pixelsOf(figure) < SPECK_PIXELS);
    if (specks.length > 0) return specks.sort((a, b) => distanceTo(a) - distanceTo(b))[0];
    candidates.sort((a, b) => sizeOf(a.bounds) - sizeOf(b.bounds));
    const context = this.#context;
    const under = (test) => (figure) => figure.outlines.some((outline) => test(outline, this.#trace(outline)));
    context.save();
    context.resetTransform();
    context.setLineDash([]);
    context.lineWidth = 2 * PICK_PIXELS;
    const onEdge = () => context.isPointInStroke(at.x, at.y);
    const enclosed = (outline) => (isDot(outline) || !isThin(outline)) && context.isPointInPath(at.x, at.y, "evenodd");
    const inside = (outline) => enclosed(outline) || (isThin(outline) && onEdge());
    const filled = candidates.filter(({ style }) => STYLES[style].fill);
    const found = filled.find(under(inside)) ?? candidates.find(under(onEdge)) ?? candidates.find(under(inside));
    context.restore();
    return found;
  }

  #clear(width, height) {
    if (this.canvas.width === width && this.canvas.height === height) this.#context.reset();
    else Object.assign(this.canvas, { width, height });
  }

  #draw(figures, { colour, fill = 0, width = 1.25, dash = [], hatched, arrowhead }, crowded) {
    const context = this.#context;
    const ink = this.#colour(colour);
    const hatch = hatched && !crowded && this.#hatch(ink);
    Object.assign(context, { strokeStyle: ink, fillStyle: ink });
    context.setLineDash(dash);
    for (const figure of figures) {
      if (crowded && this.#pixelsOf(figure) < SPECK_PIXELS) {
        this.#speck(figure);
        continue;
      }
      for (const outline of figure.outlines) {
        this.#trace(outline);
        if (isDot(outline)) context.fill();
        if (!isThin(outline) && fill) this.#fill(ink, hatched && crowded ? 3 * fill : fill);
        if (!isThin(outline) && hatch) this.#fill(hatch, 0.45);
        if (arrowhead) this.#arrowhead(outline);
        context.lineWidth = crowded ? 1 : isThin(outline) && fill ? 2 * width : width;
        context.stroke();
      }
    }
  }

  #fill(paint, opacity) {
    const context = this.#context;
    const before = context.fillStyle;
    context.globalAlpha = opacity;
    context.fillStyle = paint;
    context.fill("evenodd");
    context.globalAlpha = 1;
    context.fillStyle = before;
  }

  #speck(figure) {
    const { x, y } = centreOf(figure.bounds);
    const size = Math.max(1.5, this.#pixelsOf(figure));
    this.#context.fillRect(this.#camera.screenX(x) - size / 2, this.#camera.screenY(y) - size / 2, size, size);
  }

  /** Makes an outline the context's current path. */
  #trace(outline) {
    const context = this.#context;
    const camera = this.#camera;
    context.beginPath();
    if (outline.radius > 0 || isDot(outline)) {
      const { from, to, angle } = this.#endsOf(outline);
      const radius = outline.radius * camera.scale || DOT_RADIUS;
      context.arc(...from, radius, angle + Math.PI / 2, angle - Math.PI / 2);
      context.arc(...to, radius, angle - Math.PI / 2, angle + Math.PI / 2);
      context.closePath();
      return;
    }
    for (const ring of outline.rings) {
      ring.forEach(([x, y], index) => context[index ? "lineTo" : "moveTo"](camera.screenX(x), camera.screenY(y)));
      if (outline.closed) context.closePath();
    }
  }

  #arrowhead(outline) {
    const { from, to, angle } = this.#endsOf(outline);
    const length = Math.min(9, Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (const turn of [-0.5, 0.5]) {
      this.#context.moveTo(...to);
      this.#context.lineTo(to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn));
    }
  }

  #endsOf({ rings: [chain] }) {
    const [from, to] = [chain[0], chain.at(-1)].map(([x, y]) => [this.#camera.screenX(x), this.#camera.screenY(y)]);
    return { from, to, angle: Math.atan2(to[1] - from[1], to[0] - from[0]) };
  }

  /** Greedy placement, from the topmost figure down: a label that would cover an earlier one is left out. */
  #label(figures) {
    const context = this.#context;
    Object.assign(context, {
      font: "13px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
      lineWidth: 3,
    });
    Object.assign(context, { fillStyle: this.#colour("ink"), strokeStyle: this.#colour("paper") });
    context.setLineDash([]);
    const taken = [];
    for (const figure of figures.slice(-LABEL.maxCount).reverse()) {
      const text =
        figure.label.length > LABEL.maxCharacters ? `${figure.label.slice(0, LABEL.maxCharacters)}…` : figure.label;
      const anchor = anchorOf(figure);
      const pixels = this.#pixelsOf(figure);
      const x = this.#camera.screenX(anchor.x);
      // A small figure is labelled above, so that it stays in sight.
      const y =
        this.#camera.screenY(anchor.y) -
        (pixels < LABEL.minFigurePixels ? (pixels + LABEL.height) / 2 + DOT_RADIUS : 0);
      const half = context.measureText(text).width / 2 + 2;
      const room = { minX: x - half, minY: y, maxX: x + half, maxY: y + LABEL.height };
      if (taken.some((other) => intersects(other, room))) continue;
      taken.push(room);
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }

  #hatch(ink) {
    const tile = html("canvas", { width: HATCH_PIXELS, height: HATCH_PIXELS }).getContext("2d");
    tile.fillStyle = ink;
    for (let i = 0; i < HATCH_PIXELS; i++) tile.fillRect(i, HATCH_PIXELS - 1 - i, 1, 1);
    return this.#context.createPattern(tile.canvas, "repeat");
  }

  #pixelsOf(figure) {
    return sizeOf(figure.bounds) * this.#camera.scale;
  }

  #colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(`--${name}`);
  }
}

const isThin = ({ closed, radius }) => !closed && radius === 0;

const isDot = (outline) => isThin(outline) && outline.rings[0].length === 1;
