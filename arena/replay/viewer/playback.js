// The game clock, and the controls that run it.

const SPEEDS = [1, 5, 15, 30, 60, 120, 240];
const FIRST_SPEED = 30;
// A tab that was hidden carries on from where it was.
const LONGEST_FRAME_SECONDS = 0.25;

class Playback {
  seconds = 0;
  isPlaying = false;
  #drawnAt = null;
  #isDue = false;

  constructor(duration, draw) {
    Object.assign(this, { duration, draw });
    find("#length").textContent = `/ ${clock(duration)}`;
    find("#speed").append(...SPEEDS.map((n) => new Option(`${n}×`, n, false, n === FIRST_SPEED)));
    find("#speed").addEventListener("change", () => this.redraw());
    find("#play").addEventListener("click", () => this.toggle());
    find("#seek").max = duration;
    find("#seek").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
  }

  get speed() {
    return Number(find("#speed").value);
  }

  changeSpeed(steps) {
    find("#speed").selectedIndex = clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1);
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.seconds === this.duration) this.seconds = 0;
    this.redraw();
  }

  seek(seconds) {
    this.seconds = clamp(seconds, 0, this.duration);
    this.redraw();
  }

  redraw() {
    if (!this.#isDue) requestAnimationFrame((now) => this.#tick(now));
    this.#isDue = true;
  }

  #tick(now) {
    this.#isDue = false;
    if (this.isPlaying) {
      const elapsed = Math.min((now - (this.#drawnAt ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      this.seek(this.seconds + elapsed * this.speed);
      this.isPlaying = this.seconds < this.duration;
    }
    this.#drawnAt = this.isPlaying ? now : null;
    find("#play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    find("#clock").textContent = clock(this.seconds);
    find("#seek").value = this.seconds;
    find("#seek").setAttribute("aria-valuetext", clock(this.seconds));
    for (const part of ["#charts", "#timeline"]) {
      styled(find(part), { "--played": percent(this.seconds / this.duration) });
    }
    this.draw(this.seconds, this.speed);
  }
}
