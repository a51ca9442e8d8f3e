// The blocks as bands, one column an output: a band ends where its block splits.

const BAND_COLUMNS_SHARE = 76; // per cent; the rest is room for the names of the last bands
const MOST_NAMED_ROWS = 13;
const MOST_NAMED_COLUMNS = 20;

function drawBands(film, frame) {
  const { bands } = film.pictures[frame.picture];
  const column = BAND_COLUMNS_SHARE / film.outputs.length;
  const row = 100 / Math.max(film.inputs, 4);
  const share = (x, y, width, height) => ({
    x: `${x}%`,
    y: `${y}%`,
    width: `${width}%`,
    height: `${height}%`,
  });
  const isAsked = (band) => band.live && band.inputs.every((i) => frame.block.includes(i));
  // The outlined bands come last, so that no neighbour covers the outline.
  const drawn = bands
    .toSorted((a, b) => isAsked(a) - isAsked(b))
    .map((band) => {
      const [left, top] = [band.from * column, band.row * row];
      const [width, height] = [(band.to - band.from) * column, band.inputs.length * row];
      const label = band.name ? `${band.letter} = ${band.name}` : band.letter;
      // A nested picture clips its label. A live band's may run on into the empty columns.
      const labelled = share(left, top, band.live ? 100 - left : width, height);
      return svg(
        "g",
        {
          class: `band${isAsked(band) ? " asked" : ""}${band.live ? "" : " past"}`,
          style: `--colour: ${band.colour}`,
        },
        svg("title", {}, `${label}, ${band.inputs.length} of the inputs`),
        svg("rect", { ...share(left, top, width, height), rx: 4 }),
        film.inputs <= MOST_NAMED_ROWS * band.inputs.length &&
          svg("svg", labelled, svg("text", { x: 6, y: "50%" }, label)),
      );
    });
  const now =
    frame.output !== null &&
    svg("rect", { class: "now", ...share(frame.output * column, 0, column, 100) });
  const heads = film.outputs.length > MOST_NAMED_COLUMNS ? [] : film.outputs;
  const head = (name, j) =>
    html(
      "span",
      { class: j === frame.output ? "now" : "", style: `width: ${column}%`, title: name },
      name,
    );
  const label = { role: "img", "aria-label": "The blocks after each output" };
  return [
    html("div", { class: "heads" }, heads.map(head)),
    svg(
      "svg",
      { class: "bands", style: `--rows: ${Math.max(film.inputs, 4)}`, ...label },
      now,
      drawn,
    ),
  ];
}
