// Reads what packing.py wrote.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(inflated).arrayBuffer());
  const values = new Int16Array(planes.length / 2);
  for (let index = 0; index < values.length; index++) {
    const difference = planes[index] | (planes[values.length + index] << 8);
    values[index] = (values[index - 1] ?? 0) + difference;
  }
  return values;
}

async function unpackGround(ground) {
  const heights = Float32Array.from(await unpack(ground.rises), (n) => n * ground.heightStep);
  const { columns } = ground;
  for (let cell = columns; cell < heights.length; cell++) heights[cell] += heights[cell - columns];
  return { ...ground, rows: heights.length / columns, heights, metal: await unpack(ground.metal) };
}

async function unpackColumns(film) {
  const columns = {};
  for (const [name, text] of Object.entries(film.columns)) columns[name] = await unpack(text);
  for (const axis of "xz") {
    columns[axis] = Float32Array.from(columns[axis], (step) => (step + 0.5) * film.positionStep);
  }
  return columns;
}
