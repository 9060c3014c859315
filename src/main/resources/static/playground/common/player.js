/** After a slow frame or a spell in a hidden tab, play goes on rather than catching up. */
const MAX_FRAME_SECONDS = 0.25;

/** A Play and Pause button that, while playing, reports the seconds that each animation frame took. */
export class Player {
  #button;
  #onFrame;
  #frame;

  constructor(button, onFrame) {
    this.#button = button;
    this.#onFrame = onFrame;
  }

  get playing() {
    return this.#frame !== undefined;
  }

  play() {
    if (this.playing) return;
    let before;
    const tick = (now) => {
      this.#frame = requestAnimationFrame(tick);
      this.#onFrame(Math.min((now - (before ?? now)) / 1000, MAX_FRAME_SECONDS));
      before = now;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#button.textContent = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#button.textContent = "Play";
  }
}
