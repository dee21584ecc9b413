// A symbol for each role. Buildings are dark with a bright edge; what moves is solid.

const SIDES = [
  { bright: "#4db8ff", dark: "#0d2f4a", pale: "#d3edff" },
  { bright: "#ff7a4d", dark: "#4a1c0d", pale: "#ffe0cf" },
];
const OUTLINE = "#070b10";
// Paths are drawn in a box this wide, round the origin, facing up.
const SYMBOL_BOX = 20;

const circle = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const PLATE = "M-6-8.5H6l2.5 2.5V6L6 8.5H-6L-8.5 6V-6z";
const DIAMOND = "M0-10L10 0 0 10-10 0z";
const CROSS = "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z";

const symbol = (pixels, body, mark = "", turns = false) => ({
  pixels,
  body: new Path2D(body),
  mark: new Path2D(mark),
  turns,
});

const SYMBOLS = {
  commander: symbol(
    21,
    circle(9),
    "M0-7L1.9-2.4 6.7-2.2 3 1.1 4.1 5.7 0 3.1-4.1 5.7-3 1.1-6.7-2.2-1.9-2.4z",
  ),
  builder: symbol(11, circle(8.5), CROSS),
  scout: symbol(9, "M0-10L5.5 3 0 9-5.5 3z", "", true),
  raider: symbol(10, "M0-10L8 8H-8z", "", true),
  assault: symbol(10, "M0-10L7.5-4V8H-7.5V-4z", "", true),
  long_range: symbol(11, "M-2-11h4v7l5 4v8H-7V0l5-4z", "", true),
  artillery: symbol(
    12,
    "M-2.5-11h5v6L9 2 4 9H-4L-9 2l6.5-7z",
    "M-3 2.5a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
    true,
  ),
  anti_air: symbol(10, circle(8.5), "M0-5.5L5 3.5H-5z"),
  fighter: symbol(12, "M0-10L8 9 0 4-8 9z", "", true),
  bomber: symbol(14, "M0-7L11 3 7 6 3.5 3 0 6-3.5 3-7 6-11 3z", "", true),
  factory: symbol(17, PLATE, "M-5.5 5V-5h3v4l4-3v3l4-3v9z"),
  extractor: symbol(10, circle(8), circle(3.5)),
  power: symbol(9, PLATE, "M2-6.5L-4.5 1.2H-.6L-2 6.5 4.5-1.2H.6z"),
  maker: symbol(9, PLATE, "M-4.5-5h9L1 0l3.5 5h-9L-1 0z"),
  storage: symbol(9, PLATE, "M-5-4.5H5v3H-5zM-5 1.5H5v3H-5z"),
  radar: symbol(10, circle(8), "M0 4L-5-2.5a7 7 0 0 1 10 0z"),
  jammer: symbol(10, circle(8), "M-5 3L3-5l2 2-8 8z"),
  tower: symbol(12, DIAMOND, circle(3)),
  anti_air_tower: symbol(12, DIAMOND, "M0-5L4 2.5H-4z"),
  static_artillery: symbol(15, DIAMOND, CROSS),
  unused: symbol(8, PLATE),
};

/** Centred on the context's origin, `pixels` wide. */
function drawSymbol(context, { type, team, heading = 0, progress = 1 }, pixels) {
  const { body, mark, turns } = SYMBOLS[type.role];
  const side = SIDES[team];
  context.save();
  context.scale(pixels / SYMBOL_BOX, pixels / SYMBOL_BOX);
  if (turns) context.rotate(heading);
  context.lineJoin = "round";
  if (progress < 1) {
    context.lineWidth = 1.5;
    context.strokeStyle = side.pale + "99";
    context.stroke(body);
    context.beginPath();
    context.rect(-SYMBOL_BOX, SYMBOL_BOX * (0.5 - progress), 2 * SYMBOL_BOX, SYMBOL_BOX);
    context.clip();
  }
  context.lineWidth = type.moves ? 3.5 : 2.2;
  context.strokeStyle = type.moves ? OUTLINE : side.bright;
  context.fillStyle = type.moves ? side.bright : side.dark;
  if (type.moves) context.stroke(body);
  context.fill(body);
  if (!type.moves) context.stroke(body);
  context.fillStyle = type.role === "commander" ? "#fff" : type.moves ? side.dark : side.pale;
  context.fill(mark);
  context.restore();
}

function listSymbols(list, types) {
  const pixels = 44;
  for (const role of Object.keys(SYMBOLS)) {
    const type = types.find((each) => each.role === role);
    if (!type) continue;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
    });
    const context = canvas.getContext("2d");
    context.translate(pixels / 2, pixels / 2);
    drawSymbol(context, { type, team: 0 }, 0.85 * pixels);
    list.append(element("li", "", canvas, role === "unused" ? "other" : inWords(role)));
  }
}
