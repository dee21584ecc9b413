// Shades what a side has no unit near. Which enemies it sees is in the film, and not decided here.

const FOG_CELLS = 160;
const [UNWATCHED_SHADE, UNEXPLORED_SHADE] = [0.48, 0.74];
const FOG_COLOUR = [5, 8, 14];

class Fog {
  constructor(film, ground, team) {
    this.team = team;
    this.cellElmos = Math.max(ground.width, ground.depth) / FOG_CELLS;
    const [width, height] = [ground.width, ground.depth].map((n) => Math.ceil(n / this.cellElmos));
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.picture = new ImageData(width, height);
    for (let cell = 0; cell < width * height; cell++) this.picture.data.set(FOG_COLOUR, 4 * cell);
    this.exploredAt = this.#explore(film);
  }

  paint(units, seconds) {
    const { width, height, data } = this.picture;
    const light = new Float32Array(width * height);
    for (const unit of units) {
      if (unit.team !== this.team || unit.progress < 1) continue;
      this.#round(unit.x, unit.z, unit.type.sight, (cell, depth) => {
        light[cell] = Math.max(light[cell], Math.min(depth / 1.5, 1));
      });
    }
    for (let cell = 0; cell < light.length; cell++) {
      let explored = 0;
      for (const step of [0, -1, 1, -width, width]) {
        explored += (this.exploredAt[cell + step] ?? this.exploredAt[cell]) <= seconds;
      }
      const shade = mix(UNEXPLORED_SHADE, UNWATCHED_SHADE, explored / 5);
      data[4 * cell + 3] = 255 * shade * (1 - light[cell]);
    }
    this.canvas.getContext("2d").putImageData(this.picture, 0, 0);
    return this.canvas;
  }

  /** When each cell was first near one of the side's units. */
  #explore(film) {
    const { team, type, x, z, progress } = film.columns;
    const { width, height } = this.picture;
    const exploredAt = new Float32Array(width * height).fill(Infinity);
    const farthestSightFrom = new Float32Array(width * height);
    film.rowsOf.forEach((rows, still) => {
      for (const row of rows) {
        const { sight } = film.types[type[row]];
        const from =
          Math.floor(z[row] / this.cellElmos) * width + Math.floor(x[row] / this.cellElmos);
        if (team[row] !== this.team || progress[row] < WHOLE || farthestSightFrom[from] >= sight)
          continue;
        farthestSightFrom[from] = sight;
        this.#round(x[row], z[row], sight, (cell) => {
          exploredAt[cell] = Math.min(exploredAt[cell], film.seconds[still]);
        });
      }
    });
    return exploredAt;
  }

  /** Visits each cell of a disc, with how many cells inside its edge that is. */
  #round(x, z, radiusElmos, visit) {
    const { width, height } = this.picture;
    const [column, row] = [x / this.cellElmos - 0.5, z / this.cellElmos - 0.5];
    const radius = radiusElmos / this.cellElmos + 0.75;
    const [left, right] = [
      Math.max(Math.ceil(column - radius), 0),
      Math.min(column + radius, width - 1),
    ];
    for (
      let down = Math.max(Math.ceil(row - radius), 0);
      down <= row + radius && down < height;
      down++
    ) {
      for (let across = left; across <= right; across++) {
        const depth = radius - Math.sqrt((across - column) ** 2 + (down - row) ** 2);
        if (depth > 0) visit(down * width + across, depth);
      }
    }
  }
}
