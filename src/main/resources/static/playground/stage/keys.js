// A stage's keyboard. The middle of the stage stands in for the pointer.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 40;
/** How much further an arrow key goes without Shift. */
const STRIDE = 10;

export function listenForKeys(element, camera, { pan, zoomIn, zoomOut, fit, tap, hover, cycle, nudge }) {
  const commands = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    0: fit,
    n: () => cycle(1),
    p: () => cycle(-1),
    Enter: () => tap(camera.middle),
    Escape: () => tap(),
  };

  function arrow([x, y], stride) {
    if (nudge({ x: x * stride * camera.step, y: y * stride * camera.step * camera.ySign })) return;
    pan((-x * stride * PAN_PIXELS) / STRIDE, (-y * stride * PAN_PIXELS) / STRIDE);
    hover(camera.middle);
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) arrow(ARROWS[event.key], event.shiftKey ? 1 : STRIDE);
    else if (event.key in commands) commands[event.key]();
    else return;
    event.preventDefault();
  });
}
