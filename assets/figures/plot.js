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
