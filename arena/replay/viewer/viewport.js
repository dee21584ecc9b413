// Which part of the map the canvas shows: zooming by wheel, pinch or button, and dragging.

const MAX_ZOOM = 8;
const ZOOM_STEP = 1.6;
const MOVE_PIXELS = 80;

class Viewport {
  zoom = 1;
  #pointers = new Map();

  constructor(canvas, ground, onChange) {
    Object.assign(this, { canvas, ground, onChange, x: ground.width / 2, z: ground.depth / 2 });
    new ResizeObserver(onChange).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(2, event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", (event) =>
      this.#pointers.delete(event.pointerId),
    );
  }

  /** Pixels for each elmo, and the pixel of the map's top left corner. */
  get frame() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = this.zoom * Math.min(width / this.ground.width, height / this.ground.depth);
    const corner = (pixels, middle, elmos) => {
      const spare = pixels - elmos * scale;
      return spare >= 0 ? spare / 2 : clamp(pixels / 2 - middle * scale, spare, 0);
    };
    const left = corner(width, this.x, this.ground.width);
    return { width, height, scale, left, top: corner(height, this.z, this.ground.depth) };
  }

  zoomBy(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    this.#carry([x, y], [x, y], factor);
  }

  moveBy(stepsEast, stepsSouth) {
    this.#carry([stepsEast * MOVE_PIXELS, stepsSouth * MOVE_PIXELS], [0, 0], 1);
  }

  /** Zooms, and brings what was at one pixel to another. */
  #carry([fromX, fromY], [toX, toY], factor) {
    const before = this.frame;
    this.zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const { width, height, scale } = this.frame;
    this.x = (fromX - before.left) / before.scale - (toX - width / 2) / scale;
    this.z = (fromY - before.top) / before.scale - (toY - height / 2) / scale;
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
    this.onChange();
  }

  #turnWheel(event) {
    if (this.zoom === 1 && event.deltaY >= 0) return; // the page scrolls instead
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -60, 60) / 250), event.offsetX, event.offsetY);
  }

  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), [event.offsetX, event.offsetY]];
    if (!from) return;
    const other = [...this.#pointers.values()].find((place) => place !== from);
    const gap = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    this.#pointers.set(event.pointerId, to);
    this.#carry(from, to, other ? gap(to) / gap(from) : 1);
  }
}
