// The blocks as bands, one column an output: a band ends where its block splits.

const BAND_COLUMNS_SHARE = 76; // per cent; the rest is room for the names of the last bands
const MOST_NAMED_ROWS = 13;
const MOST_NAMED_COLUMNS = 20;
const LABEL_INSET = 6;

/** A label too long for its band stands beside it if there is room, or shrinks to its letter. */
function fitLabel({ text, label, letter, live }) {
  const [band, room] = [text.closest(".band").querySelector("rect"), text.ownerSVGElement];
  const width = band.width.baseVal.value;
  text.textContent = label;
  const needed = text.getComputedTextLength() + 1.5 * LABEL_INSET;
  const isBeside = needed > width && live && width + needed <= room.width.baseVal.value;
  text.setAttribute("x", LABEL_INSET + (isBeside ? width : 0));
  if (needed > width && !isBeside) text.textContent = letter;
}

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
  const labels = [];
  // The outlined bands come last, so that no neighbour covers the outline.
  const drawn = bands
    .toSorted((a, b) => isAsked(a) - isAsked(b))
    .map((band) => {
      const [left, top] = [band.from * column, band.row * row];
      const [width, height] = [(band.to - band.from) * column, band.inputs.length * row];
      const label = band.name ? `${band.letter} = ${band.name}` : band.letter;
      const text = svg("text", { x: LABEL_INSET, y: "50%" }, label);
      const isNamed = film.inputs <= MOST_NAMED_ROWS * band.inputs.length;
      if (isNamed) labels.push({ ...band, text, label });
      // A nested picture clips its label. A live band's has the empty columns too.
      const labelled = share(left, top, band.live ? 100 - left : width, height);
      return svg(
        "g",
        {
          class: `band${isAsked(band) ? " asked" : ""}${band.live ? "" : " past"}`,
          style: `--colour: ${band.colour}`,
        },
        svg("title", {}, `${label}, ${band.inputs.length} of the inputs`),
        svg("rect", { ...share(left, top, width, height), rx: 4 }),
        isNamed && svg("svg", labelled, text),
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
  const style = `--rows: ${Math.max(film.inputs, 4)}`;
  const picture = svg("svg", { class: "bands", style, ...label }, now, drawn);
  const headRow = html("div", { class: "heads" }, heads.map(head));
  const sizes = new ResizeObserver(() =>
    headRow.isConnected ? labels.forEach(fitLabel) : sizes.disconnect(),
  );
  sizes.observe(headRow);
  return [headRow, picture];
}
