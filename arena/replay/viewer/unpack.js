// Reads what packing.py wrote.

async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(inflated).arrayBuffer());
  const values = new Int16Array(planes.length / 2);
  for (let index = 0, sum = 0; index < values.length; index++) {
    values[index] = sum + (planes[index] | (planes[values.length + index] << 8));
    sum = values[index];
  }
  return values;
}

async function unpackGround(ground) {
  const heights = new Float32Array(await unpack(ground.rises)).map((n) => n * ground.heightStep);
  const { columns } = ground;
  for (let cell = columns; cell < heights.length; cell++) heights[cell] += heights[cell - columns];
  return { ...ground, rows: heights.length / columns, heights, metal: await unpack(ground.metal) };
}

async function unpackColumns(film) {
  const columns = {};
  for (const [name, text] of Object.entries(film.columns)) columns[name] = await unpack(text);
  for (const axis of "xz") {
    columns[axis] = new Float32Array(columns[axis]).map((step) => (step + 0.5) * film.positionStep);
  }
  return columns;
}
