// Turns mouse, touch and wheel events into taps, drags, pans and zooms. Places are pixels within the element.

/** A press that moves less than this is a tap. */
const TAP_PIXELS = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

/**
 * `handlers` has hover(at?), tap(at), pan(dx, dy), zoom(factor, at) and grab(at). If grab returns {move(at),
 * end(kept)}, that takes the drag; otherwise the drag pans. A second finger makes a pinch.
 */
export function listenForGestures(element, handlers) {
  const pointers = new Map();
  /** Where the only pointer went down, for as long as it may still be a tap. */
  let pressed;
  let drag;

  function placeOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function endDrag(kept) {
    drag?.end(kept);
    drag = undefined;
  }

  function press(event) {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    endDrag(false);
    pressed = pointers.size === 1 ? placeOf(event) : undefined;
    if (pressed) drag = handlers.grab(pressed);
  }

  function move(event) {
    const now = placeOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) return handlers.hover(now);
    if (pressed && distance(pressed, now) < TAP_PIXELS) return;
    pressed = undefined;
    pointers.set(event.pointerId, now);
    if (drag) return drag.move(now);
    handlers.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    const other = [...pointers.values()].find((place) => place !== now);
    if (other)
      handlers.zoom(distance(now, other) / distance(before, other), {
        x: (now.x + other.x) / 2,
        y: (now.y + other.y) / 2,
      });
  }

  function release(event) {
    if (!pointers.delete(event.pointerId)) return;
    const kept = event.type === "pointerup";
    endDrag(kept && !pressed);
    if (kept && pressed) handlers.tap(pressed);
    pressed = undefined;
  }

  function wheel(event) {
    // Until the stage has been clicked, the wheel scrolls the page. A trackpad's pinch comes with Ctrl.
    if (!event.ctrlKey && document.activeElement !== element) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    handlers.zoom(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), placeOf(event));
  }

  element.addEventListener("pointerdown", press);
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => handlers.hover());
  element.addEventListener("wheel", wheel, { passive: false });
}

const distance = (a, b) => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
