// Draws what noisyor_core/views/diagram.py lays out. Needs diagram.css.

const NODE_RADIUS = 16;
const LINE_HEIGHT = 16;

/**
 * Returns { element, inputs, outputs, edges }; the lists hold one SVG group for each entry of
 * the data, and are empty for a matrix picture. The classes "lit" and "dim" mark a group.
 */
function drawNetwork(data) {
  if (data.matrix) return { element: drawMatrix(data), inputs: [], outputs: [], edges: [] };
  const edges = data.edges.map((edge) => drawEdge(edge, data));
  const inputs = data.inputs.map(drawInput);
  const outputs = data.outputs.map(drawOutput);
  const frame = { viewBox: `0 0 ${data.width} ${data.height}`, "aria-label": data.summary };
  const element = svg("svg", { class: "diagram", role: "img", ...frame }, edges, inputs, outputs);
  return { element, inputs, outputs, edges };
}

function drawMatrix({ matrix, summary }) {
  const dots = html("div", { class: "bitmap", style: `mask-image: url(${matrix})` });
  const caption = html("figcaption", { class: "muted" }, summary);
  return html("figure", { class: "diagram matrix-picture" }, dots, caption);
}

function drawEdge(edge, { inputs, outputs, labelled }) {
  const [from, to] = [inputs[edge.from], outputs[edge.to]];
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  const label = pointAlong(from, to, edge.along);
  return svg(
    "g",
    { class: "edge", style: `--colour: ${from.colour}` },
    svg("title", {}, `${from.name} → ${to.name} fails with chance η = ${edge.weight}`),
    svg("line", { ...ends, "stroke-width": edge.thickness }),
    labelled && svg("text", label, edge.weight),
  );
}

function drawInput(node) {
  const firstLine = -NODE_RADIUS - 13 - LINE_HEIGHT * (node.lines.length - 1);
  return svg(
    "g",
    { class: "node input", transform: placeOf(node), style: `--colour: ${node.colour}` },
    svg("circle", { class: "shape", r: NODE_RADIUS }),
    drawMark(node),
    drawName(node, firstLine),
  );
}

function drawOutput(node) {
  const half = NODE_RADIUS - 1;
  return svg(
    "g",
    { class: `node output${node.lit ? " lit" : ""}`, transform: placeOf(node) },
    svg("rect", { class: "shape", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 }),
    drawMark(node),
    drawName(node, NODE_RADIUS + 13),
  );
}

function drawMark({ letter = "" }) {
  return svg("text", { class: letter.length > 2 ? "mark long" : "mark" }, letter);
}

function drawName({ lines }, firstLine) {
  const spans = lines.map((line, n) =>
    svg("tspan", { x: 0, y: firstLine + n * LINE_HEIGHT }, line),
  );
  return svg("text", { class: "name" }, spans);
}

function placeOf({ x, y }) {
  return `translate(${x} ${y})`;
}

/** The numbers behind a drawing: a row for each edge, or for each dot of a matrix picture. */
async function edgeRows({ inputs, outputs, edges, matrix }) {
  if (!matrix) {
    const row = ({ from, to, eta }) => [inputs[from].name, outputs[to].name, eta];
    return [["input", "output", "eta"], ...edges.map(row)];
  }
  const image = await loadedImage(matrix);
  const { data, width } = painted(image, 1).getImageData(0, 0, image.width, image.height);
  const dots = [...Array(data.length / 4).keys()].filter((n) => data[4 * n + 3]);
  return [["row", "column"], ...dots.map((n) => [Math.floor(n / width) + 1, (n % width) + 1])];
}

/** The same for drawings that stand together, each under its title. */
async function edgeRowsOfEach(drawings, titles) {
  const tables = await Promise.all(drawings.map(edgeRows));
  const rows = tables.flatMap(([, ...own], n) => own.map((row) => [titles[n], ...row]));
  return [["network", ...tables[0][0]], ...rows];
}

/** A drawing on its own, with the control that saves it. */
function savedDrawing(element, numbers, caption) {
  return html("div", {}, element, savedCaption(caption), saver("network", numbers));
}
