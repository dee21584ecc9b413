// Draws one moment of the match, as the referee or one side sees it.

// Symbols have their stated size at this scale. They grow and shrink less than the map, to stay legible.
const USUAL_PIXELS_PER_ELMO = 0.125;
const LEAST_MAGNIFICATION = 0.55;
const GRAVE_SECONDS = 150;
// By the wall clock, so that a blast can be seen at any speed.
const BLAST_WALL_SECONDS = 0.55;
const WORK_COLOUR = "#8dffb4";
const POINTING_PIXELS = 14;

class Battlefield {
  /** The team whose view is shown, or null for the referee's. */
  viewer = null;
  #fogs = [];
  #pointer = null;

  constructor(film, ground, onChange) {
    Object.assign(this, { film, ground, terrain: paintTerrain(ground) });
    this.canvas = find("#field canvas");
    this.context = this.canvas.getContext("2d");
    this.viewport = new Viewport(this.canvas, ground, onChange);
    styled(find("main"), { "--shape": clamp(ground.width / ground.depth, 0.8, 2) });
    for (const name of ["pointermove", "pointerdown", "mouseleave"]) {
      this.canvas.addEventListener(name, (event) => {
        this.#pointer = name === "mouseleave" ? null : [event.offsetX, event.offsetY];
        onChange();
      });
    }
  }

  draw(seconds, speed) {
    const { context, ground, viewer } = this;
    const { left, top, scale } = this.#prepare();
    const units = this.film.unitsAt(seconds);
    context.drawImage(this.terrain, left, top, ground.width * scale, ground.depth * scale);
    if (viewer !== null) {
      const fog = (this.#fogs[viewer] ??= new Fog(this.film, ground, viewer));
      context.drawImage(
        fog.paint(units, seconds),
        left,
        top,
        ground.width * scale,
        ground.depth * scale,
      );
    }
    const layer = ({ type }) => type.moves + type.flies + (type.role === "commander") / 2;
    const seen = units.filter((unit) => this.#isSeen(unit)).sort((a, b) => layer(a) - layer(b));
    const [first, last] = [seconds - GRAVE_SECONDS, seconds].map((at) =>
      latestAt(this.film.deathSeconds, at),
    );
    const dead = this.film.deaths.slice(first + 1, last + 1).filter((unit) => this.#isSeen(unit));
    for (const unit of dead) this.#at(unit, (pixels) => this.#drawGrave(unit, pixels, seconds));
    for (const unit of units) {
      if (!this.#isSeen(unit)) this.#at(unit, (pixels) => this.#drawRumour(unit, pixels));
    }
    for (const unit of seen) this.#at(unit, (pixels) => this.#drawUnit(unit, pixels));
    this.#drawBeams(seen, seconds / speed);
    for (const unit of dead) {
      const age = (seconds - unit.seconds) / (BLAST_WALL_SECONDS * speed);
      if (age < 1) this.#at(unit, (pixels) => this.#drawBlast(unit, pixels, age));
    }
    this.#label(seen);
  }

  #prepare() {
    const { canvas, context } = this;
    this.frame = this.viewport.frame;
    const [width, height] = [this.frame.width, this.frame.height].map((n) =>
      Math.round(n * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    this.magnification = Math.max(
      (this.frame.scale / USUAL_PIXELS_PER_ELMO) ** 0.45,
      LEAST_MAGNIFICATION,
    );
    return this.frame;
  }

  #isSeen(unit) {
    return this.viewer === null || unit.team === this.viewer || unit.exposure === IN_SIGHT;
  }

  #pixelOf({ x, z }) {
    return [this.frame.left + x * this.frame.scale, this.frame.top + z * this.frame.scale];
  }

  /** Draws with the origin on the unit, given the width of its symbol. */
  #at(unit, draw) {
    const { role, tier, size } = unit.type;
    const pixels = SYMBOLS[role].pixels * this.magnification * (0.8 + 0.2 * Math.min(tier, 4));
    this.context.save();
    this.context.translate(...this.#pixelOf(unit));
    draw(Math.max(pixels, size * this.frame.scale));
    this.context.restore();
  }

  #drawUnit(unit, pixels) {
    const { context } = this;
    if (unit.type.flies && unit.progress === 1) {
      context.fillStyle = "#0005";
      context.fill(disc(0.4 * pixels, 0.6 * pixels, 0.3 * pixels));
    }
    // What a factory is making stands on top of it, and would hide it.
    if (unit.type.moves && unit.progress < 1) context.transform(0.7, 0, 0, 0.7, pixels, pixels / 2);
    drawSymbol(context, unit, pixels);
    if (unit.progress < 1 || unit.health > 0.95) return;
    const [thickness, top] = [Math.max(1.5, pixels / 9), 0.62 * pixels];
    context.fillStyle = OUTLINE;
    context.fillRect(-pixels / 2 - 0.5, top - 0.5, pixels + 1, thickness + 1);
    context.fillStyle = `hsl(${125 * unit.health} 85% 58%)`;
    context.fillRect(-pixels / 2, top, pixels * unit.health, thickness);
  }

  /** An enemy that is out of sight, but remembered or on radar. */
  #drawRumour(unit, pixels) {
    const { context } = this;
    if (unit.wasSeen && !unit.type.moves) {
      context.globalAlpha = 0.4;
      drawSymbol(context, { type: unit.type, team: unit.team }, pixels);
    } else if (unit.exposure === ON_RADAR) {
      Object.assign(context, { strokeStyle: SIDES[unit.team].bright, lineWidth: 1.2 });
      context.stroke(disc(0, 0, 2.6 * this.magnification));
    }
  }

  #drawGrave(unit, pixels, seconds) {
    const { context } = this;
    const isCommander = unit.type.role === "commander";
    const arm = pixels * (isCommander ? 0.45 : 0.22);
    context.globalAlpha = 1 - (seconds - unit.seconds) / GRAVE_SECONDS;
    context.fillStyle = "#0004";
    context.fill(disc(0, 0, 2.4 * arm));
    context.strokeStyle = isCommander ? "#fff" : SIDES[unit.team].bright + "90";
    context.lineWidth = arm / 2.5;
    context.stroke(new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`));
  }

  #drawBlast(unit, pixels, age) {
    const { context } = this;
    const radius =
      pixels * (unit.type.role === "commander" ? 4 : 1.5) * (0.45 + Math.sqrt(age) * 0.75);
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, radius);
    ["#fffbe8", "#ffc24dcc", "#ff6a2a55", "#ff6a2a00"].forEach((colour, n) =>
      glow.addColorStop(n / 3, colour),
    );
    Object.assign(context, {
      fillStyle: glow,
      globalAlpha: 1 - age,
      globalCompositeOperation: "lighter",
    });
    context.fill(disc(0, 0, radius));
  }

  #drawBeams(units, wallSeconds) {
    const { context } = this;
    const byId = new Map(units.map((unit) => [unit.id, unit]));
    context.save();
    for (const unit of units) {
      const target = byId.get(unit.target);
      if (!target) continue;
      const isWork = target.team === unit.team;
      if (isWork && target.progress === 1 && target.health === 1) continue;
      context.strokeStyle = isWork ? WORK_COLOUR : SIDES[unit.team].pale;
      context.globalAlpha = isWork ? 0.55 : 0.85;
      context.lineWidth = this.magnification ** 0.5;
      context.setLineDash(isWork ? [1.5, 2.5] : [9, 7]);
      context.lineDashOffset = -(wallSeconds * (isWork ? 20 : 110) + 5 * unit.id);
      context.beginPath();
      context.moveTo(...this.#pixelOf(unit));
      context.lineTo(...this.#pixelOf(target));
      context.stroke();
    }
    context.restore();
  }

  #label(units) {
    find("#census")
      .querySelectorAll("b")
      .forEach((count, team) => {
        count.textContent = units.filter((unit) => unit.team === team).length;
      });
    const gap = (unit) => Math.hypot(...this.#pixelOf(unit).map((at, n) => at - this.#pointer[n]));
    const near = this.#pointer ? units.filter((unit) => gap(unit) < POINTING_PIXELS) : [];
    const [unit] = near.sort((one, other) => gap(one) - gap(other));
    const tip = Object.assign(find("#tip"), { hidden: !unit });
    if (!unit) return;
    const state = unit.progress < 1 ? [unit.progress, "built"] : [unit.health, "health"];
    tip.replaceChildren(
      element("b", `side-${unit.team}`, unit.type.title),
      ` ${inWords(unit.type.role)}, tier ${unit.type.tier}, ${Math.round(100 * state[0])}% ${state[1]}`,
    );
    const [x, y] = this.#pixelOf(unit);
    const left = clamp(x - tip.offsetWidth / 2, 0, this.frame.width - tip.offsetWidth);
    styled(tip, { left: `${left}px`, top: `${y < 50 ? y + 18 : y - 44}px` });
  }
}

function disc(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
