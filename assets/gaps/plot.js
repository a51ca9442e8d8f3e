// A plot against p on which p and α can be dragged. Needs figures/plot.js, dials.js and gaps.css.

const MARGIN = { left: 62, right: 14, top: 10, bottom: 38 };
const BIAS_TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1].map((p) => [p, String(p)]);
const LABEL_ROOM = 62;
let plotsMade = 0;

class Plot {
  constructor(dials, { width, height, axis, title, label }) {
    const frame = plotFrame(MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom);
    const { x, left, right, top, bottom } = frame;
    Object.assign(this, { dials, axis, frame, x, left, right, top, bottom });
    const ticks = axis.ticks.map(({ value, text }) => [this.share(value), text]);
    const clip = `plot-${plotsMade++}`;
    this.inside = svg("g", { "clip-path": `url(#${clip})` });
    this.element = svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      svg("clipPath", { id: clip }, svg("rect", this.column(0, 1))),
      drawAxes(frame, { x: { title: DIAL_LABELS.p_off, ticks: BIAS_TICKS }, y: { title, ticks } }),
      this.inside,
    );
    this.followPointer();
  }

  share(value) {
    const { low, high, log } = this.axis;
    const scale = log ? (v) => Math.log(Math.max(v, low / 10)) : (v) => v;
    return (scale(value) - scale(low)) / (scale(high) - scale(low));
  }

  y(value) {
    return this.frame.y(this.share(value));
  }

  yInside(value) {
    return Math.min(this.bottom, Math.max(this.top, this.y(value)));
  }

  column(low, high) {
    const width = this.x(high) - this.x(low);
    return { x: this.x(low), width, y: this.top, height: this.bottom - this.top };
  }

  line(biases, values, look) {
    const points = biases.map((p, n) => `${this.x(p).toFixed(1)},${this.y(values[n]).toFixed(1)}`);
    const line = svg("polyline", { class: look, points: points.join(" ") });
    return this.inside.appendChild(line);
  }

  /** Shades the α-good biases, with a bar above them so that colour is not the only mark. */
  shadeGood(atAlpha) {
    const shading = this.inside.appendChild(svg("g", { class: "good" }));
    this.dials.watch((_, alpha) => {
      const columns = atAlpha[alpha].good.map(([low, high]) => this.column(low, high));
      const bar = { class: "bar", y: this.top, height: 4 };
      shading.replaceChildren(
        ...columns.flatMap((column) => [svg("rect", column), svg("rect", { ...column, ...bar })]),
      );
    });
  }

  /** A cross at each bad bias, labelled where there is room. */
  markBad(bad, y) {
    let free = -Infinity;
    for (const { p, text } of bad) {
      const x = this.x(p);
      const labelled = x >= free && bad.length <= 8;
      if (labelled) free = x + LABEL_ROOM;
      const mark = svg(
        "g",
        { class: "bad", transform: `translate(${x} ${y})` },
        svg("title", {}, `Bad bias: the gap is exactly 0 at p = ${text}`),
        svg("path", { d: "M-4-4 4 4M-4 4 4-4" }),
        labelled && svg("text", { class: "halo start", x: 7, y: -11 }, text),
      );
      this.element.append(mark);
    }
  }

  /** The level α, which can be dragged; with `mirrored`, the band from −α to α. */
  showAlpha(mirrored = false) {
    this.mirrored = mirrored;
    const x = this.x(mirrored ? 0.35 : 0.012);
    const level = this.element.appendChild(svg("g", { class: "alpha" }));
    this.dials.watch(() => {
      const { value, text } = this.dials.stop("band");
      const ys = (mirrored ? [value, -value] : [value]).map((each) => this.yInside(each));
      const ends = (y) => ({ x1: this.left, x2: this.right, y1: y, y2: y });
      const band = { ...this.column(0, 1), y: ys[0], height: ys.at(-1) - ys[0] };
      const y = ys[0] + (ys[0] < this.top + 22 ? 12 : -10);
      level.replaceChildren(
        svg("rect", band),
        ...ys.flatMap((y) => [svg("line", ends(y)), svg("line", { class: "grip", ...ends(y) })]),
        svg("circle", { class: "knob", cx: x, cy: ys[0], r: 5 }),
        svg("text", { class: "halo start", x: x + 8, y }, `${mirrored ? "±" : ""}α = ${text}`),
      );
    });
  }

  /** The line at p, with a dot for each [look, values by stop]. */
  showCursor(dots) {
    const cursor = this.element.appendChild(svg("g", { class: "cursor" }));
    this.dials.watch((p) => {
      cursor.setAttribute("transform", `translate(${this.x(this.dials.stop("p_off").value)} 0)`);
      cursor.replaceChildren(
        svg("line", { y1: this.top, y2: this.bottom }),
        svg("path", { d: `M0 ${this.bottom}l6 8h-12z` }),
        ...dots.map(([look, at]) =>
          svg("circle", { class: look, r: 4.5, cy: this.yInside(at[p]) }),
        ),
      );
    });
  }

  followPointer() {
    const { dials, element } = this;
    const fromLevel = (y) => (alpha) =>
      Math.min(...[alpha, this.mirrored ? -alpha : alpha].map((v) => Math.abs(this.y(v) - y)));
    let dragged = null;
    const follow = (event) => {
      const { x, y } = pointIn(element, event);
      if (dragged === "band") dials.moveNear("band", fromLevel(y));
      if (dragged === "p_off") dials.moveNear("p_off", (p) => Math.abs(this.x(p) - x));
    };
    dials.holdWhilePressed(element);
    element.addEventListener("pointerdown", (event) => {
      dragged = event.target.closest(".alpha :is(.grip, .knob, text)") ? "band" : "p_off";
      element.setPointerCapture(event.pointerId);
      follow(event);
    });
    element.addEventListener("pointermove", follow);
    element.addEventListener("lostpointercapture", () => (dragged = null));
  }
}

/** A sample of a line or a shading, and what it stands for. */
function legendKey(look, ...words) {
  const sample = ["good", "alpha"].includes(look)
    ? svg("g", { class: look }, svg("rect", { width: 22, height: 12 }))
    : svg("polyline", { class: look, points: "0,6 22,6" });
  const picture = svg(
    "svg",
    { class: "plot sample", viewBox: "0 0 22 12", "aria-hidden": true },
    sample,
  );
  return html("span", { class: "key" }, picture, html("span", {}, words));
}

function pairOfPictures({ pictures, titles }, looks = []) {
  return pictures.map((picture, n) =>
    html(
      "figure",
      { class: "side" },
      html("figcaption", { class: "title" }, looks[n] ? legendKey(looks[n], titles[n]) : titles[n]),
      drawNetwork(picture).element,
    ),
  );
}

/** Columns of numbers against p, as rows. Each column is [its head, its values]. */
function rowsByBias(biases, columns) {
  const row = (p, n) => [p, ...columns.map(([, values]) => values[n])];
  return [["p_off", ...columns.map(([head]) => head)], ...biases.map(row)];
}
// The frame and axes of every plot that is drawn here. Needs plot.css.

/** Its `x` and `y` turn a share of the way along an axis into a place in the picture. */
function plotFrame(left, right, top, bottom) {
  const x = (share) => left + share * (right - left);
  return { left, right, top, bottom, x, y: (share) => bottom - share * (bottom - top) };
}

/** `axes` holds `x`, `y` and perhaps `right`: each a title, and ticks as [share, text]. */
function drawAxes({ left, right, top, bottom, x, y }, axes) {
  const upright = (at, text) =>
    svg("text", { transform: `translate(${at} ${y(0.5)}) rotate(-90)` }, text);
  return svg(
    "g",
    { class: "axes" },
    axes.y.ticks.map(([at, text]) => [
      svg("line", { x1: left, x2: right, y1: y(at), y2: y(at) }),
      svg("text", { class: "end", x: left - 6, y: y(at) }, text),
    ]),
    axes.x.ticks.map(([at, text]) => [
      svg("line", { x1: x(at), x2: x(at), y1: top, y2: bottom + 4 }),
      svg("text", { x: x(at), y: bottom + 14 }, text),
    ]),
    axes.right?.ticks.map(([at, text]) =>
      svg("text", { class: "start", x: right + 6, y: y(at) }, text),
    ),
    svg("text", { x: x(0.5), y: bottom + 30 }, axes.x.title),
    upright(left - 54, axes.y.title),
    axes.right && upright(right + 62, axes.right.title),
  );
}
