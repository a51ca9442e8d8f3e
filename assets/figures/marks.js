// How each kind of mark in views/curves.py is drawn. Python gives each position as a share of its
// panel, and the frame's `x` and `y` turn that into pixels.

const SYMBOLS = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-3.5h7v7h-7z",
  "open diamond": "M-7.5 0 0-7.5 7.5 0 0 7.5z",
  triangle: "M-5-8h10L0 0z",
  cross: "M-4.5-4.5 4.5 4.5M-4.5 4.5 4.5-4.5",
  star: "M0-8 2-2.500h5.700L3.200 1 4.700 6.500 0 3.300-4.700 6.500-3.200 1-7.700-2.500H-2z",
};
const LABEL_ROOM = 110;
const LETTER = 7; // about a digit's width

function withinPanel(share) {
  return Math.min(1, Math.max(0, share));
}

function symbolAt({ symbol, colour }, x, y) {
  const style = `fill: ${symbol.startsWith("open") ? "none" : colour}; stroke: ${colour}`;
  const look = { style, "stroke-width": symbol === "cross" ? 2.5 : 1.4 };
  return svg("path", { d: SYMBOLS[symbol], transform: `translate(${x} ${y})`, ...look });
}

function lineThrough({ colour, dash, filled, width }, places, floor) {
  if (filled) {
    const points = [[places[0][0], floor], ...places, [places.at(-1)[0], floor]].join(" ");
    return svg("polygon", { points, style: `fill: ${colour}`, "fill-opacity": 0.22 });
  }
  const look = { style: `stroke: ${colour}`, "stroke-width": width, "stroke-dasharray": dash };
  return width > 0 && svg("polyline", { points: places.join(" "), fill: "none", ...look });
}

/** Words beside a place, on whichever side has room. */
function labelAt({ top, right }, x, y, text) {
  const side = x > right - Math.min(LABEL_ROOM, 8 * text.length + 8) ? "end" : "start";
  const place = { x: x + (side === "end" ? -8 : 8), y: y < top + 20 ? y + 12 : y - 11 };
  return text && svg("text", { class: `halo ${side}`, ...place }, text);
}

function levelLine({ left, right }, y, look) {
  return svg("line", { class: look, x1: left, x2: right, y1: y, y2: y });
}

/** Each takes the mark, the frame and the position of the mark's dial. */
const MARKS = {
  series(mark, frame) {
    const { look, details } = mark;
    if (!mark.x.length) return null;
    const places = mark.x.map((x, n) => [frame.x(x), frame.y(mark.y[n])]);
    const points = mark.x.map((share, n) => {
      if (!look.symbol && !details[n]) return null;
      const [x, y] = [frame.x(withinPanel(share)), frame.y(withinPanel(mark.y[n]))];
      const { bar = [], picked, text } = details[n] ?? {};
      const [y1, y2] = bar.map((end) => frame.y(withinPanel(end)));
      return [
        bar.length > 0 && svg("line", { x1: x, x2: x, y1, y2, style: `stroke: ${look.colour}` }),
        look.symbol && symbolAt(look, x, y),
        picked && svg("circle", { cx: x, cy: y, r: 12, fill: "none", stroke: "currentColor" }),
        text && labelAt(frame, x, y, text),
      ];
    });
    const line = frame.clipped(lineThrough(look, places, frame.y(mark.floor)));
    return svg("g", { "data-series": look.label }, line, points);
  },

  // A bar above each, so that colour is not the only mark.
  spans({ look, from, to }, frame) {
    const columns = from.map((start, n) => {
      const [x, end] = [start, to[n]].map((share) => frame.x(withinPanel(share)));
      const column = { x, y: frame.top, width: end - x, style: `fill: ${look.colour}` };
      return [
        svg("rect", { ...column, height: frame.bottom - frame.top, "fill-opacity": 0.16 }),
        svg("rect", { ...column, class: "bar", height: 4 }),
      ];
    });
    return svg("g", { "data-spans": look.label }, columns);
  },

  tiles({ look, boxes }, { x, y, clipped }) {
    const tile = ([left, right, bottom, top, strength]) => {
      const size = { width: x(right) - x(left), height: y(bottom) - y(top) };
      const shade = { style: `fill: ${look.colour}`, "fill-opacity": strength };
      return svg("rect", { x: x(left), y: y(top), ...size, ...shade });
    };
    return svg("g", { "data-tiles": look.label }, clipped(boxes.map(tile)));
  },

  upright({ at, text }, frame) {
    const x = frame.x(at);
    const line = svg("line", { class: "guide", x1: x, x2: x, y1: frame.top, y2: frame.bottom });
    return [line, labelAt(frame, x, frame.top, text)];
  },

  level({ at, text }, frame) {
    return [levelLine(frame, frame.y(at), "guide"), labelAt(frame, frame.left, frame.y(at), text)];
  },

  moving({ frames }, frame, place) {
    return frames[place].map((mark) => frame.drawn(mark));
  },

  cursor({ at, dots }, frame, place) {
    const dot = ({ colour, at }) =>
      svg("circle", { r: 4.5, cy: frame.y(withinPanel(at[place])), style: `fill: ${colour}` });
    return (
      at[place] === withinPanel(at[place]) &&
      svg(
        "g",
        { class: "cursor screen-only", transform: `translate(${frame.x(at[place])} 0)` },
        svg("line", { y1: frame.top, y2: frame.bottom }),
        svg("path", { d: `M0 ${frame.bottom}l6 8h-12z` }),
        dots.map(dot),
      )
    );
  },

  handle({ dial, at, words }, frame, place) {
    const [x, y] = [frame.x(0.3), frame.y(withinPanel(at[place]))];
    const text = words.replace("{}", frame.dials.text(dial));
    return svg(
      "g",
      { class: "handle" },
      levelLine(frame, y, "guide"),
      levelLine(frame, y, "grip screen-only"),
      svg("rect", { x, y: y - 8, width: LETTER * text.length + 14, height: 16, rx: 8 }),
      svg("circle", { class: "screen-only", cx: x, cy: y, r: 6 }),
      svg("text", { class: "halo start", x: x + 10, y }, text),
    );
  },
};
