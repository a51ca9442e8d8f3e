// Panels of views/curves.py, drawn at the width that they are given so that type keeps its size.
// Needs marks.js, dials.js and plot.css.

const REACH = 24; // pixels from the pointer to a point that it picks
const NARROWEST = 180; // a narrower panel is scaled down

function longestTick({ ticks }) {
  return LETTER * Math.max(0, ...ticks.map(([, text]) => text.length));
}

function drawAxes({ left, right, top, bottom, x, y }, panel) {
  const crowding = (panel.x.ticks.length * (longestTick(panel.x) + 6)) / (right - left);
  return svg(
    "g",
    { class: "axes" },
    panel.y.ticks.map(([at, text]) => [
      svg("line", { x1: left, x2: right, y1: y(at), y2: y(at) }),
      svg("text", { class: "end", x: left - 6, y: y(at) }, text),
    ]),
    panel.x.ticks.map(([at, text], n) => [
      svg("line", { x1: x(at), x2: x(at), y1: top, y2: bottom + 4 }),
      n % Math.ceil(crowding) ? null : svg("text", { x: x(at), y: bottom + 15 }, text),
    ]),
    svg("text", { x: x(0.5), y: bottom + 32 }, panel.x.title),
    svg("text", { transform: `translate(8 ${y(0.5)}) rotate(-90)` }, panel.y.title),
  );
}

/** One panel. It is redrawn in place, so a drag or a hover outlasts new data. */
class Plot {
  constructor() {
    this.picture = svg("svg", { class: "plot", role: "img" });
    this.tip = html("div", { class: "card tip screen-only", hidden: "" });
    this.element = html("div", { class: "panel" }, this.picture, this.tip);
    new ResizeObserver(() => {
      const width = this.element.clientWidth;
      if (width && width !== this.width) this.draw();
    }).observe(this.element);
    // Not "click": a point may be redrawn between the press and the release.
    this.picture.addEventListener("pointerdown", (event) => this.press(event));
    this.picture.addEventListener("pointermove", (event) => this.follow(event));
    this.picture.addEventListener("pointerleave", () => this.hover(null));
    this.picture.addEventListener("lostpointercapture", () => (this.dragged = null));
  }

  show(panel, { height, alt, dials, hidden, onPick }) {
    Object.assign(this, { panel, height, dials, hidden, onPick });
    this.picture.setAttribute("aria-label", panel.title ? `${panel.title}. ${alt}` : alt);
    this.picture.classList.toggle("draggable", Boolean(this.dragMark("cursor")));
    this.draw();
  }

  dragMark(kind) {
    return this.panel.marks.find((mark) => mark.kind === kind);
  }

  draw() {
    const { panel, height, dials, hidden } = this;
    this.width = this.element.clientWidth;
    const width = Math.max(NARROWEST, this.width || 640);
    const [left, right] = [longestTick(panel.y) + (panel.y.title ? 28 : 10), width - 14];
    const [top, bottom] = [panel.title ? 30 : 10, height - 42];
    const box = { x: left, y: top - 2, width: right - left, height: bottom - top + 4 };
    const frame = (this.frame = {
      ...{ left, right, top, bottom, dials },
      x: (share) => Math.round(10 * (left + share * (right - left))) / 10,
      y: (share) => Math.round(10 * (bottom - share * (bottom - top))) / 10,
      clipped: (shape) => svg("svg", { ...box, viewBox: Object.values(box).join(" ") }, shape),
      drawn: (mark) =>
        !hidden.has(mark.look?.label) && MARKS[mark.kind](mark, frame, dials.place[mark.dial]),
    });
    this.layers = panel.marks.map((mark) => svg("g", {}, frame.drawn(mark)));
    this.picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const title = svg("text", { class: "halo", x: frame.x(0.5), y: 12 }, panel.title);
    this.picture.replaceChildren(drawAxes(frame, panel), title, ...this.layers);
    this.hover(this.pointer);
  }

  moved(dial) {
    this.panel.marks.forEach((mark, n) => {
      if (mark.dial === dial) this.layers[n].replaceChildren(svg("g", {}, this.frame.drawn(mark)));
    });
  }

  press(event) {
    const pick = this.nearest(event)?.pick;
    if (pick !== undefined && pick !== null) return this.onPick(pick);
    const isOnHandle = event.target.closest(".handle");
    this.dragged = this.dragMark(isOnHandle ? "handle" : "cursor") ?? this.dragMark("handle");
    if (!this.dragged) return;
    this.picture.setPointerCapture(event.pointerId);
    this.follow(event);
  }

  follow(event) {
    if (!this.dragged) return this.hover(event);
    const { dial, kind, at } = this.dragged;
    const [side, pointer] = [kind === "cursor" ? "x" : "y", pointIn(this.picture, event)];
    const distance = (share) =>
      share === withinPanel(share) ? Math.abs(this.frame[side](share) - pointer[side]) : Infinity;
    this.dials.moveNear(dial, at.map(distance));
  }

  nearest(pointer) {
    const [at, { x, y }] = [pointIn(this.picture, pointer), this.frame];
    const spots = shownMarks(this.panel, this.dials)
      .filter((mark) => mark.details && !this.hidden.has(mark.look.label))
      .flatMap((mark) =>
        Object.entries(mark.details).map(([n, more]) => {
          return { ...more, x: x(withinPanel(mark.x[n])), y: y(withinPanel(mark.y[n])) };
        }),
      );
    const distance = (spot) => Math.hypot(spot.x - at.x, spot.y - at.y);
    const near = spots.filter((spot) => spot.tip && distance(spot) < REACH);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  hover(pointer) {
    this.pointer = pointer;
    const spot = pointer && this.nearest(pointer);
    this.tip.hidden = !spot;
    this.picture.classList.toggle("pickable", (spot?.pick ?? null) !== null);
    if (!spot) return;
    this.tip.textContent = spot.tip;
    this.tip.classList.toggle("leftwards", spot.x > this.width / 2);
    Object.assign(this.tip.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  }
}

function shownMarks({ marks }, dials) {
  return marks.flatMap((mark) => mark.frames?.[dials.place[mark.dial]] ?? mark);
}
