import { controlsOf, setText } from "../common/dom.js";
import { Camera } from "./camera.js";
import { boundsOf, centreOf, encloses } from "./figure.js";
import { listenForGestures } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { legendOf } from "./legend.js";
import { Painter } from "./painter.js";

const ZOOM_STEP = 1.5;
const TOOLTIP_PIXELS = 12;
/** With more vertices than this in view, a moving camera slides the last picture, and paints anew once it rests. */
const MAX_LIVE_VERTICES = 3000;
const REST_MILLISECONDS = 150;

/**
 * A view's picture, to pan, zoom and pick from. It has two layers: the scene, which may be large, and the marks over
 * it, which change often.
 *
 * A view may give `onSelect(item?)`; `onDrag(item, by)`, with `by` the move since the last call; `onDrop(item, kept)`;
 * and `onNudge(item, by)` for the arrow keys, which otherwise drag the selected item. Moves are in the scene's units.
 */
export class Stage {
  camera = new Camera();
  /** What the key says of each style. */
  meanings;
  /** The item that the keyboard moves, and from which it goes on to the next. */
  selected;
  #element;
  #handlers;
  #layers;
  #scene = [];
  #marks = [];
  #hovered;
  /** What the view or the user last asked to see, as {bounds, share, byUser?}. */
  #chosen;
  /** What the camera keeps in view as the stage's size changes, until the user moves it. */
  #framed;
  /** The camera of the scene's last picture, and how many vertices that had; undefined once the scene has changed. */
  #painted;
  #frame;
  #rest;

  constructor(view, meanings, handlers = {}) {
    this.#element = view.querySelector(".stage");
    this.#element.append(document.querySelector("#stage").content.cloneNode(true));
    this.meanings = meanings;
    this.#handlers = handlers;
    const [scene, marks] = [...this.#element.querySelectorAll("canvas")].map(
      (canvas) => new Painter(canvas, this.camera),
    );
    this.#layers = { scene, marks };
    this.#listen(this.#part("surface"));
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(this.#part("surface"));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#repaint());
  }

  show(scene, marks = []) {
    this.#scene = scene;
    this.#hover();
    this.mark(marks);
    this.#repaint();
  }

  mark(marks, { dimScene = false } = {}) {
    this.#marks = marks;
    this.#element.classList.toggle("dimmed", dimScene);
    this.#part("legend").replaceChildren(...legendOf(this.meanings, this.#scene.concat(marks)));
    this.#schedule();
  }

  /** Fits `bounds` into `share` of the stage. */
  frame(bounds = boundsOf(this.#scene), share = 1) {
    this.#chosen = { bounds, share };
    this.#fit(this.#chosen);
  }

  /** Zooms out, if need be, until the figures are in view as well. */
  reveal(figures) {
    if (encloses(this.camera.bounds, boundsOf(figures))) return;
    this.frame(boundsOf([{ bounds: this.#framed?.bounds ?? this.camera.bounds }, ...figures]));
  }

  /** Shows what was last asked for, widened only for those of the figures that have strayed from it. */
  keepInSight(figures) {
    this.#fit(this.#chosen);
    const strays = figures.filter((figure) => isStray(figure, this.camera));
    if (strays.length > 0) this.#fit({ bounds: boundsOf([this.#chosen, ...strays]) });
  }

  get isMovedByUser() {
    return Boolean(this.#chosen?.byUser);
  }

  set yUp(up) {
    this.camera.ySign = up ? -1 : 1;
    this.#repaint();
  }

  #listen(surface) {
    const pan = (dx, dy) => this.#steer(() => this.camera.pan(dx, dy));
    const zoom = (factor, at) => this.#steer(() => this.camera.zoom(factor, at));
    const tap = (at) => this.#select(at && this.#pick(at)?.item);
    const hover = (at) => this.#hover(at);
    const cycle = (by) => this.#cycle(by);
    const commands = { zoomIn: () => zoom(ZOOM_STEP), zoomOut: () => zoom(1 / ZOOM_STEP), fit: () => this.frame() };
    Object.entries(controlsOf(this.#element)).forEach(([name, button]) =>
      button.addEventListener("click", commands[name]),
    );
    listenForGestures(surface, { pan, zoom, tap, hover, grab: (at) => this.#grab(at) });
    listenForKeys(surface, this.camera, { ...commands, pan, tap, hover, cycle, nudge: (by) => this.#nudge(by) });
  }

  #select(item) {
    this.selected = item;
    this.#handlers.onSelect?.(item);
  }

  #cycle(by) {
    const items = [...new Set(this.#scene.map(({ item }) => item))].filter((item) => item !== undefined);
    this.#select(items.at((Math.max(items.indexOf(this.selected), by < 0 ? 0 : -1) + by) % items.length));
    this.#followSelected();
  }

  /** Returns whether there was something to move. */
  #nudge(by) {
    const { onDrag, onNudge = onDrag } = this.#handlers;
    if (!onNudge || this.selected === undefined) return false;
    onNudge(this.selected, by);
    this.#followSelected();
    return true;
  }

  #followSelected() {
    const figures = this.#scene.filter(({ item }) => item !== undefined && item === this.selected);
    if (figures.some((figure) => isStray(figure, this.camera))) this.keepInSight(figures);
  }

  #grab(start) {
    const { onDrag, onDrop } = this.#handlers;
    const item = onDrag && this.#pick(start)?.item;
    if (item === undefined) return undefined;
    this.#select(item);
    // The camera as it is now, since a view may move it during the drag.
    const camera = Object.assign(new Camera(), this.camera);
    const steps = (at) => {
      // Within the stage, so that nothing is dragged out of sight.
      const { x, y } = camera.toWorld({
        x: Math.min(Math.max(at.x, 0), camera.width),
        y: Math.min(Math.max(at.y, 0), camera.height),
      });
      return { x: Math.round(x / camera.step), y: Math.round(y / camera.step) };
    };
    let last = start;
    return {
      move(at) {
        const [from, to] = [steps(last), steps(at)];
        last = at;
        onDrag(item, { x: (to.x - from.x) * camera.step, y: (to.y - from.y) * camera.step });
      },
      end: (kept) => onDrop?.(item, kept),
    };
  }

  #pick(at) {
    return this.#layers.marks.pick(this.#scene, at);
  }

  #hover(at) {
    const hovered = at && this.#pick(at);
    const tooltip = this.#part("tooltip");
    tooltip.hidden = !hovered?.title;
    if (hovered?.title) {
      setText(tooltip, hovered.title);
      const left = `clamp(0px, ${at.x + TOOLTIP_PIXELS}px, ${this.camera.width}px - 100%)`;
      tooltip.style.translate = `${left} max(0px, ${at.y - TOOLTIP_PIXELS}px - 100%)`;
    }
    if (hovered === this.#hovered) return;
    this.#hovered = hovered;
    this.#element.classList.toggle("pointing", Boolean(hovered));
    this.#schedule();
  }

  #fit(framed) {
    this.#framed = framed;
    this.camera.fit(framed.bounds, framed.share);
    this.#repaint();
  }

  #steer(move) {
    move();
    this.#chosen = { bounds: this.camera.framing, byUser: true };
    this.#framed = undefined;
    this.#hover();
    if (!(this.#painted?.vertices > MAX_LIVE_VERTICES)) return this.#repaint();
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#repaint(), REST_MILLISECONDS);
    this.#schedule();
  }

  #resize({ width, height }) {
    // A hidden view has no size.
    if (width === 0) return;
    Object.assign(this.camera, { width, height });
    if (this.#framed) this.camera.fit(this.#framed.bounds, this.#framed.share);
    this.#repaint();
  }

  #repaint() {
    this.#painted = undefined;
    this.#schedule();
  }

  #schedule() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#paint();
    });
  }

  #paint() {
    const { camera } = this;
    const { scene, marks } = this.#layers;
    this.#painted ??= { ...camera, vertices: scene.paint(this.#scene) };
    const { x, y, scale } = this.#painted;
    const shift = `${camera.screenX(x) - camera.middle.x}px, ${camera.screenY(y) - camera.middle.y}px`;
    scene.canvas.style.transform = `translate(${shift}) scale(${camera.scale / scale})`;
    marks.paint(
      this.#hovered ? [{ ...this.#hovered, style: "hovered", label: undefined }, ...this.#marks] : this.#marks,
    );
  }

  #part(name) {
    return this.#element.querySelector(`.${name}`);
  }
}

/** Whether a figure's middle is off the stage. */
function isStray({ bounds }, camera) {
  const { x, y } = centreOf(bounds);
  return !encloses(camera.bounds, { minX: x, minY: y, maxX: x, maxY: y });
}
