// Panels of curves that are redrawn in place as results arrive. Python gives each position as a
// share of its panel. Needs plot.js.

const REACH = 24;
const SYMBOLS = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-3.5h7v7h-7z",
  "open square": "M-6-6h12v12h-12z",
  "open diamond": "M-7.5 0 0-7.5 7.5 0 0 7.5z",
};

function marker({ symbol, colour }, x, y) {
  const fill = symbol.startsWith("open") ? "none" : colour;
  const transform = `translate(${x} ${y})`;
  return svg("path", { d: SYMBOLS[symbol], transform, fill, stroke: colour, "stroke-width": 1.4 });
}

function stroke({ colour, dash }, places) {
  const look = { fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash };
  return svg("polyline", { points: places.join(" "), ...look });
}

function area({ colour }, places, floor) {
  const outline = [[places[0][0], floor], ...places, [places.at(-1)[0], floor]];
  return svg("polygon", { points: outline.join(" "), fill: colour, "fill-opacity": 0.22 });
}

function frameOf(panel, place, count, [width, height]) {
  const left = (place * width) / count + (panel.y.title ? 62 : 46);
  const right = ((place + 1) * width) / count - (panel.right ? 72 : 12);
  return plotFrame(left, right, panel.title ? 58 : 34, height - 40);
}

function drawBackdrop(panel, frame) {
  const { top, bottom, x } = frame;
  return [
    drawAxes(frame, panel),
    panel.title && svg("text", { class: "halo", x: x(0.5), y: top - 16 }, panel.title),
    panel.uprights.map(({ at, text, side }) => [
      svg("line", { class: "upright", x1: x(at), x2: x(at), y1: top, y2: bottom }),
      svg("text", { class: side, x: x(at) + (side === "end" ? -6 : 6), y: top + 7 }, text),
    ]),
  ];
}

function pointRows({ panels }) {
  const rows = panels.flatMap(({ title, series }) =>
    series.flatMap(({ look, axes: [across, up], points }) =>
      points.map(({ values: [x, y], bounds: [low, high] = [] }) => {
        return [look.label, across, x, up || title, y, low, high];
      }),
    ),
  );
  return [["curve", "x_axis", "x", "y_axis", "y", "low", "high"], ...rows];
}

function drawSeries({ look, points, floor }, { x, y }) {
  const places = points.map((point) => [x(point.x), y(point.y)]);
  const marks = points.map(({ bar, picked }, n) => {
    const [cx, cy] = places[n];
    return [
      bar && svg("line", { x1: cx, x2: cx, y1: y(bar[0]), y2: y(bar[1]), stroke: look.colour }),
      look.symbol && marker(look, cx, cy),
      picked && svg("circle", { cx, cy, r: 12, fill: "none", stroke: "currentColor" }),
    ];
  });
  const line = look.filled ? area(look, places, y(floor)) : stroke(look, places);
  return svg("g", { "data-series": look.label }, line, marks);
}

class Curves {
  constructor(root) {
    this.hidden = new Set();
    this.panels = svg("g", { role: "img" });
    this.legend = svg("g");
    this.picture = svg("svg", { class: "plot" }, this.panels, this.legend);
    this.tip = html("div", { class: "card tip screen-only", hidden: "" });
    this.figure = root.appendChild(html("div", {}, this.picture, this.tip));
    this.picture.addEventListener("pointermove", (event) => this.hover(event));
    this.picture.addEventListener("pointerleave", () => this.hover(null));
    // Not "click": the marker may be redrawn between the press and the release.
    this.picture.addEventListener("pointerdown", (event) => {
      const pick = this.nearest(event)?.pick;
      if (pick) this.onPick(pick);
    });
  }

  show(data, onPick) {
    const isNew = JSON.stringify(data.legend) !== JSON.stringify(this.data?.legend);
    if (data.name !== this.data?.name) {
      this.saver?.remove();
      this.saver = this.figure.appendChild(saver(data.name, () => pointRows(this.data)));
    }
    Object.assign(this, { data, onPick });
    if (isNew) this.drawLegend();
    this.draw();
  }

  draw() {
    const { panels, alt, size } = this.data;
    this.picture.setAttribute("viewBox", [0, 0, ...size].join(" "));
    this.spots = [];
    const drawn = panels.map((panel, place) => {
      const frame = frameOf(panel, place, panels.length, size);
      const shown = panel.series.filter((s) => s.points.length && !this.hidden.has(s.look.label));
      for (const point of shown.flatMap((series) => series.points).filter((each) => each.tip)) {
        this.spots.push({ ...point, x: frame.x(point.x), y: frame.y(point.y) });
      }
      return svg(
        "g",
        {},
        drawBackdrop(panel, frame),
        shown.map((series) => drawSeries(series, frame)),
      );
    });
    this.panels.setAttribute("aria-label", alt);
    this.panels.replaceChildren(...drawn);
    this.hover(this.pointer);
  }

  drawLegend() {
    let left = 12;
    this.hidden.clear();
    const entries = this.data.legend.map((look) => {
      const [x, width] = [left, 44 + 5.8 * look.label.length];
      left += width;
      const toggle = () => {
        const wasHidden = this.hidden.delete(look.label);
        if (!wasHidden) this.hidden.add(look.label);
        entry.setAttribute("opacity", wasHidden ? 1 : 0.4);
        entry.setAttribute("aria-checked", wasHidden);
        this.draw();
      };
      const onkeydown = (event) => {
        if (event.key !== " ") return;
        event.preventDefault();
        toggle();
      };
      const sample = (y) => [
        [x, y],
        [x + 26, y],
      ];
      const entry = svg(
        "g",
        { role: "checkbox", "aria-checked": true, tabindex: 0, onclick: toggle, onkeydown },
        svg("rect", { x, y: 2, width: width - 10, height: 20, "fill-opacity": 0 }),
        look.filled ? area(look, sample(6), 18) : stroke(look, sample(12)),
        look.symbol && marker(look, x + 13, 12),
        svg("text", { class: "start", x: x + 31, y: 12 }, look.label),
      );
      return entry;
    });
    this.legend.replaceChildren(...entries);
  }

  nearest(pointer) {
    const at = pointIn(this.picture, pointer);
    const distance = ({ x, y }) => Math.hypot(x - at.x, y - at.y);
    const near = this.spots.filter((spot) => distance(spot) < REACH);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  hover(pointer) {
    this.pointer = pointer;
    const spot = pointer && this.nearest(pointer);
    this.tip.hidden = !spot;
    this.picture.classList.toggle("pickable", Boolean(spot?.pick));
    if (!spot) return;
    const [width, height] = this.data.size;
    this.tip.textContent = spot.tip;
    this.tip.classList.toggle("leftwards", spot.x > width / 2);
    this.tip.style.left = `${(100 * spot.x) / width}%`;
    this.tip.style.top = `${(100 * spot.y) / height}%`;
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.plot ??= new Curves(root);
  root.plot.show(data, (pick) => setTriggerValue("pick", pick));
}
