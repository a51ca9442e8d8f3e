// The first draws, one a column, over a row that marks those with all of Y off.

const STRIP = { width: 1230, left: 130, right: 34, row: 18, mostNamed: 30, letters: 18, tick: 20 };

function drawStrip({ outputs, hits, colours, caption }) {
  const count = outputs[0].on.length;
  const column = (STRIP.width - STRIP.left - STRIP.right) / count;
  const row = STRIP.row * Math.min(1, STRIP.mostNamed / outputs.length);
  const foot = row * outputs.length + STRIP.row / 2;
  const x = (draw) => STRIP.left + draw * column;
  const cells = (value) =>
    outputs.flatMap(({ on }, j) =>
      on.map((each, n) =>
        each === value ? `M${x(n)} ${j * row}h${column - 1}v${0.9 * row}H${x(n)}z` : "",
      ),
    );
  const label = (name, y, isBold) =>
    svg(
      "text",
      { class: `end${isBold ? " chosen" : ""}`, x: STRIP.left - 6, y },
      name.length > STRIP.letters ? `${name.slice(0, STRIP.letters - 1)}…` : name,
    );
  const marks = hits.map((n) => `M${x(n + 0.5) - 0.5} ${foot - 4}l4 8h-8z`);
  const ticks = [...Array(count).keys()].filter((n) => !n || (n + 1) % STRIP.tick === 0);
  const viewBox = `0 0 ${STRIP.width} ${foot + 2 * STRIP.row}`;
  return svg(
    "svg",
    { class: "plot strip", role: "img", "aria-label": caption, viewBox },
    svg("path", { class: "off", d: cells(0).join("") }),
    svg("path", { fill: colours[0], d: cells(1).join("") }),
    svg("path", { fill: colours[1], d: marks.join("") }),
    outputs.map(
      ({ name, chosen }, j) =>
        (chosen || row === STRIP.row) && label(name, (j + 0.45) * row, chosen),
    ),
    label("All of Y off", foot, true),
    svg(
      "g",
      { class: "axes" },
      label("Draw", foot + STRIP.row),
      ticks.map((n) => svg("text", { x: x(n + 0.5), y: foot + STRIP.row }, n + 1)),
    ),
  );
}

function drawRows({ outputs }) {
  const rows = outputs[0].on.map((_, n) => [n + 1, ...outputs.map(({ on }) => on[n])]);
  return [["draw", ...outputs.map(({ name }) => name)], ...rows];
}

function stripParts(data) {
  const scroller = { class: "scroller", tabindex: 0, role: "group", "aria-label": "The draws" };
  const caption = html("p", { class: "caption muted" }, data.caption);
  return [html("div", scroller, drawStrip(data)), caption, saver("draws", () => drawRows(data))];
}
