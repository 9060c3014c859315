import { svg } from "./dom.js";
import { outline, translate } from "./shapes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10;

/** A shape on a stage that the pointer moves. One with an id is labelled, and the keyboard moves it too. */
export class Piece {
  #hit = false;

  constructor(shape, stage, onMove) {
    Object.assign(this, { shape, stage, onMove });
    const name = { tabindex: 0, role: "application", "aria-label": `${shape.id}: the arrow keys move it` };
    this.element = svg("g", { class: "piece", ...(shape.id && name) });
    this.element.addEventListener("pointerdown", (event) => this.#drag(event));
    this.element.addEventListener("keydown", (event) => this.#nudge(event));
    stage.querySelector(".pieces").append(this.element);
    this.draw();
  }

  set hit(hit) {
    this.#hit = hit;
    this.drawn.classList.toggle("hit", hit);
  }

  draw() {
    this.drawn = outline(this.shape, this.#hit ? "shape hit" : "shape");
    this.element.replaceChildren(this.drawn);
    if (!this.shape.id) return;
    this.element.prepend(outline(this.shape, "grip"));
    const { x, y, width, height } = this.element.getBBox();
    // A thin or hollow shape has no middle to write on.
    const top = this.drawn.matches(".thin, .polygon") ? y - 12 : y + height / 2 + 5;
    this.element.append(svg("text", { x: x + width / 2, y: top }, this.shape.id));
  }

  #move(dx, dy) {
    translate(this.shape, dx, dy);
    this.draw();
    this.onMove();
  }

  #drag(down) {
    let last = this.#position(down);
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (event) => {
      const now = this.#position(event);
      this.#move(now.x - last.x, now.y - last.y);
      last = now;
    };
    this.element.onlostpointercapture = () => (this.element.onpointermove = null);
  }

  /** In whole units, so that shapes can be made to touch exactly; and on the stage, so that none is lost. */
  #position({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.stage.getScreenCTM().inverse());
    const { width, height } = this.stage.viewBox.baseVal;
    const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));
    return { x: within(x, width), y: within(y, height) };
  }

  #nudge(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    this.#move(...ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 1 : STRIDE)));
  }
}
