// The stills, and where everything is at any moment between two of them.

const [HIDDEN, ON_RADAR, IN_SIGHT] = [0, 1, 2];
const WHOLE = 100;

/** A row is one unit in one still, and a unit's rows follow each other. */
class Film {
  constructor({ seconds, incomes, types }, columns) {
    Object.assign(this, { seconds, incomes, types, columns });
    this.duration = seconds.at(-1);
    this.rowsOf = seconds.map(() => []);
    this.deaths = [];
    const { id, type, team, still, exposure } = columns;
    this.goesOn = id.map(
      (_, row) =>
        id[row + 1] === id[row] &&
        still[row + 1] === still[row] + 1 &&
        type[row + 1] === type[row] &&
        team[row + 1] === team[row],
    );
    this.wasSeen = new Uint8Array(id.length);
    this.headings = new Float32Array(id.length);
    for (let row = 0; row < id.length; row++) {
      const isOld = this.goesOn[row - 1];
      this.rowsOf[still[row]].push(row);
      this.wasSeen[row] = exposure[row] === IN_SIGHT || (isOld && this.wasSeen[row - 1]);
      this.headings[row] = this.#heading(row) ?? (isOld ? this.headings[row - 1] : 0);
    }
    this.rowsOf.slice(0, -1).forEach((rows) => this.#bury(rows.filter((row) => !this.goesOn[row])));
    this.deaths.sort((one, other) => one.seconds - other.seconds);
    this.deathSeconds = this.deaths.map((death) => death.seconds);
  }

  stillAt(seconds) {
    return Math.max(latestAt(this.seconds, seconds), 0);
  }

  unitsAt(seconds) {
    const still = this.stillAt(seconds);
    const [from, to = Infinity] = this.seconds.slice(still, still + 2);
    const share = Math.max(seconds - from, 0) / (to - from);
    return this.rowsOf[still]
      .filter((row) => this.goesOn[row] || share < this.#shareLived(row))
      .map((row) => this.#unit(row, share));
  }

  #bury(rows) {
    for (const row of rows) {
      const [still, share] = [this.columns.still[row], this.#shareLived(row)];
      const seconds = mix(this.seconds[still], this.seconds[still + 1], share);
      this.deaths.push({ ...this.#unit(row, share), seconds });
    }
  }

  /** The film knows only that it died before the next still. Spread out, a battle's deaths ripple. */
  #shareLived(row) {
    return 0.15 + 0.7 * ((this.columns.id[row] * 0.618) % 1);
  }

  #unit(row, share) {
    const { id, type, team, x, z, health, progress, exposure, target } = this.columns;
    const next = row + this.goesOn[row];
    const before = this.headings[this.goesOn[row - 1] ? row - 1 : row];
    const turn = ((this.headings[row] - before + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
    return {
      id: id[row],
      type: this.types[type[row]],
      team: team[row],
      x: this.#along(x, row, share),
      z: this.#along(z, row, share),
      heading: before + turn * Math.min(3 * share, 1),
      health: mix(health[row], health[next], share) / WHOLE,
      progress: mix(progress[row], progress[next], share) / WHOLE,
      exposure: exposure[row],
      wasSeen: this.wasSeen[row],
      target: target[row],
    };
  }

  #heading(row) {
    const [east, south] = [this.#stride(this.columns.x, row), this.#stride(this.columns.z, row)];
    return east || south ? Math.atan2(east, -south) : undefined;
  }

  #stride(axis, row) {
    return this.goesOn[row] ? axis[row + 1] - axis[row] : 0;
  }

  /** A cubic that never overshoots a still (Fritsch and Butland's harmonic mean of the slopes). */
  #along(axis, row, share) {
    const last = this.#stride(axis, row - 1);
    if (!this.goesOn[row]) return axis[row] + (last * share * (2 - share)) / 4;
    const stride = this.#stride(axis, row);
    const slope = (other) => (other * stride > 0 ? (2 * other * stride) / (other + stride) : 0);
    const bend =
      (slope(last) - stride) * (1 - share) - (slope(this.#stride(axis, row + 1)) - stride) * share;
    return axis[row] + share * (stride + (1 - share) * bend);
  }
}
