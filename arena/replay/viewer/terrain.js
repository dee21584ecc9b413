// Paints the ground once: relief lit from the north-west, contours, water and metal.

const TERRAIN_PIXELS = 1280;
const LAND = [
  [52, 72, 62],
  [70, 86, 66],
  [100, 100, 76],
  [128, 118, 98],
  [168, 162, 152],
];
const WATER = [
  [44, 92, 104],
  [24, 62, 86],
  [14, 36, 60],
];
const [ROCK, SHORE, METAL, PLATING] = [
  [92, 84, 80],
  [132, 128, 98],
  [206, 214, 220],
  [76, 86, 98],
];
// Land that rises by less than this does not get the whole range of colours.
const LEAST_RELIEF_ELMOS = 320;
const DEEP_ELMOS = 90;
const SHORE_ELMOS = 7;
const CONTOURS = 12;
// Real maps often have a faint wash of metal round their spots: below this share of the richest.
const FAINT_METAL = 0.15;
// With metal under more of it than this, a map is plated and has no spots.
const PLATED_SHARE = 0.2;

function paintTerrain(ground) {
  const scale = TERRAIN_PIXELS / Math.max(ground.width, ground.depth);
  const [width, height] = [ground.width, ground.depth].map((elmos) => Math.ceil(elmos * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const picture = new ImageData(width, height);
  const richest = ground.metal.reduce((a, b) => Math.max(a, b));
  const ore = new Float32Array(ground.metal).map((amount) => amount > FAINT_METAL * richest);
  const colourOf = groundPainter(ground.heights, ore, 1 / scale);
  const grids = [ground.heights, ...slopesOf(ground), ore];
  const values = new Float32Array(grids.length);
  const { columns, rows, cellElmos } = ground;
  const inCells = (pixel, cells) =>
    clamp((pixel + 0.5) / scale / cellElmos - 0.5, 0, cells - 1.001);
  for (let y = 0, at = 0; y < height; y++) {
    const row = inCells(y, rows);
    for (let x = 0; x < width; x++, at += 4) {
      const column = inCells(x, columns);
      const cell = (row | 0) * columns + (column | 0);
      const [across, down] = [column - (column | 0), row - (row | 0)];
      for (let n = 0; n < grids.length; n++) {
        const grid = grids[n];
        const below = mix(grid[cell + columns], grid[cell + columns + 1], across);
        values[n] = mix(mix(grid[cell], grid[cell + 1], across), below, down);
      }
      const colour = colourOf(values[0], values[1], values[2], values[3]);
      for (let channel = 0; channel < 3; channel++) picture.data[at + channel] = colour[channel];
      picture.data[at + 3] = 255;
    }
  }
  canvas.getContext("2d").putImageData(picture, 0, 0);
  return canvas;
}

/** The rise for each elmo eastward, and southward, by Sobel's kernel. */
function slopesOf({ heights, columns, rows, cellElmos }) {
  const at = (x, z) => heights[clamp(z, 0, rows - 1) * columns + clamp(x, 0, columns - 1)];
  return [
    [1, 0],
    [0, 1],
  ].map(([east, south]) =>
    heights.map((_, cell) => {
      const [x, z] = [cell % columns, Math.floor(cell / columns)];
      const rise = (aside) =>
        at(x + east + aside * south, z + south + aside * east) -
        at(x - east + aside * south, z - south + aside * east);
      return (rise(-1) + 2 * rise(0) + rise(1)) / (8 * cellElmos);
    }),
  );
}

/** Returns the function that colours one pixel. Each call overwrites the last one's answer. */
function groundPainter(heights, metal, pixelElmos) {
  const lowest = Math.max(
    heights.reduce((a, b) => Math.min(a, b)),
    0,
  );
  const relief = Math.max(heights.reduce((a, b) => Math.max(a, b)) - lowest, LEAST_RELIEF_ELMOS);
  const isPlated = metal.filter(Boolean).length > PLATED_SHARE * metal.length;
  const colour = new Float32Array(3);
  const blend = (other, share) => {
    if (share <= 0) return;
    for (let n = 0; n < 3; n++) colour[n] = mix(colour[n], other[n], Math.min(share, 1));
  };
  const blendRamp = (ramp, place, share) => {
    if (share <= 0) return;
    const along = clamp(place, 0, 0.999) * (ramp.length - 1);
    const step = along | 0;
    for (let n = 0; n < 3; n++) {
      const shade = mix(ramp[step][n], ramp[step + 1][n], along - step);
      colour[n] = mix(colour[n], shade, Math.min(share, 1));
    }
  };
  return (height, east, south, ore) => {
    const slope = Math.sqrt(east * east + south * south);
    const risePerPixel = slope * pixelElmos + 0.01;
    const wetness = clamp(0.5 - height / risePerPixel, 0, 1);
    const level = (height - lowest) / relief;
    blendRamp(LAND, level, 1);
    blend(ROCK, Math.min(1.6 * (slope - 0.3), 0.8));
    if (lowest === 0 && slope > 0) blend(SHORE, 0.55 * (1 - Math.abs(height) / SHORE_ELMOS));
    if (isPlated) blend(PLATING, 0.75 * ore);
    blendRamp(WATER, -height / DEEP_ELMOS, wetness);
    if (!isPlated) blend(METAL, 0.7 * Math.min(4 * ore - 1.5, 1));
    const pixelsToContour =
      (Math.abs(((level * CONTOURS + 100) % 1) - 0.5) * relief) / CONTOURS / risePerPixel;
    const contour = 0.17 * Math.max(1 - pixelsToContour, 0) * Math.min(20 * slope, 1);
    const lean = 2 * (east + south);
    const grain = 0.06 * (Math.random() - 0.5);
    const light =
      1 + ((0.6 * lean) / (1 + Math.abs(lean)) - contour + grain) * (1 - 0.75 * wetness);
    for (let n = 0; n < 3; n++) colour[n] *= light;
    return colour;
  };
}
