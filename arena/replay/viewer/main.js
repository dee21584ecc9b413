// Puts the parts together, and listens to the keyboard.

const match = JSON.parse(find("#match").textContent);
const ground = await unpackGround(match.ground);
const film = new Film(match.film, await unpackColumns(match.film));

const playback = new Playback(film.duration, (seconds, speed) => {
  battlefield.draw(seconds, speed);
  charts.show(seconds);
  decisions.show(seconds);
});
const seek = (seconds) => playback.seek(seconds);
const battlefield = new Battlefield(film, ground, () => playback.redraw());
const charts = new Charts(film, match.sides, seek);
const decisions = new Decisions(film.duration, seek);
listSymbols(find("#symbols"), Object.values(film.types));

const VIEWERS = [null, 0, 1];
const chooseView = choice(find("#views"), (place) => {
  battlefield.viewer = VIEWERS[place];
  playback.redraw();
});
const chooseDecider = choice(find("#deciders"), (team) => {
  decisions.follow(match.sides[team]);
  charts.follow(team);
  playback.redraw();
});

/** It pauses there, or the decision would be gone before it was read. */
function goToDecision(direction) {
  playback.isPlaying = false;
  seek(decisions.beside(playback.seconds, direction) ?? playback.seconds);
}

/** An address that ends in `#12:30` opens at that time, paused. */
function goToAddress() {
  const [, minutes, seconds] = location.hash.match(/^#(\d+):(\d\d)$/) ?? [];
  if (!minutes) return;
  playback.isPlaying = false;
  seek(60 * minutes + Number(seconds));
}

const KEYS = {
  " ": () => playback.toggle(),
  arrowleft: () => seek(playback.seconds - 10),
  arrowright: () => seek(playback.seconds + 10),
  j: () => seek(playback.seconds - 60),
  l: () => seek(playback.seconds + 60),
  home: () => seek(0),
  end: () => seek(film.duration),
  "<": () => playback.changeSpeed(-1),
  ">": () => playback.changeSpeed(1),
  p: () => goToDecision(-1),
  n: () => goToDecision(1),
  v: () => chooseView((VIEWERS.indexOf(battlefield.viewer) + 1) % VIEWERS.length),
  "+": () => battlefield.viewport.zoomBy(ZOOM_STEP),
  "-": () => battlefield.viewport.zoomBy(1 / ZOOM_STEP),
  w: () => battlefield.viewport.moveBy(0, -1),
  a: () => battlefield.viewport.moveBy(-1, 0),
  s: () => battlefield.viewport.moveBy(0, 1),
  d: () => battlefield.viewport.moveBy(1, 0),
  "?": () => find("#key").togglePopover(),
};
KEYS["="] = KEYS["+"]; // the same key, without Shift
addEventListener("keydown", (event) => {
  const act = KEYS[event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
for (const [id, key] of Object.entries({
  earlier: "p",
  later: "n",
  "zoom-in": "+",
  "zoom-out": "-",
})) {
  find(`#${id}`).addEventListener("click", KEYS[key]);
}
addEventListener("hashchange", goToAddress);

chooseView(0);
chooseDecider(Number(match.sides[1].decisions.length > match.sides[0].decisions.length));
playback.isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
goToAddress();
