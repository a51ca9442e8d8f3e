// Draws what noisyor_core/views/diagram.py lays out. Needs diagram.css.

const NODE_RADIUS = 16;
const LINE_HEIGHT = 16;
const MOST_LEVEL_NAMES = 10;

/**
 * Returns { element, inputs, outputs, edges }; the lists hold one SVG group for each entry of
 * the data, and are empty for a matrix picture. An entry's `classes` mark its group.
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

/** `columns`, if given, are the outputs' names. Many stand upright, and the picture scrolls. */
function drawMatrix({ matrix, summary, columns = [] }) {
  const dots = html("div", { class: "bitmap", style: `mask-image: url(${matrix})` });
  const look = `columns${columns.length > MOST_LEVEL_NAMES ? " many" : ""}`;
  const names = columns.map((name) => html("span", {}, name));
  const caption = html("figcaption", { class: "muted" }, summary);
  const parts = [dots, html("div", { class: look }, names), caption];
  return html("figure", { class: "diagram matrix-picture" }, parts);
}

function drawEdge(edge, { inputs, outputs, labelled }) {
  const [from, to] = [inputs[edge.from], outputs[edge.to]];
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  const label = pointAlong(from, to, edge.along);
  const group = svg(
    "g",
    { class: "edge", style: `--colour: ${from.colour}` },
    svg("title", {}, `${from.name} → ${to.name} fails with chance η = ${edge.weight}`),
    svg("line", { ...ends, "stroke-width": edge.thickness }),
    labelled && svg("text", label, edge.weight),
  );
  return marked(group, edge.classes);
}

function drawInput(node) {
  const firstLine = -NODE_RADIUS - 13 - LINE_HEIGHT * (node.lines.length - 1);
  const group = drawNode(node, svg("circle", { class: "shape", r: NODE_RADIUS }), firstLine);
  return fill(marked(group, { input: true }), { style: `--colour: ${node.colour}` }, []);
}

function drawOutput(node) {
  const half = NODE_RADIUS - 1;
  const square = { class: "shape", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 };
  const group = drawNode(node, svg("rect", square), NODE_RADIUS + 13);
  return marked(group, { output: true, lit: node.lit });
}

function drawNode({ x, y, letter = "", lines, classes }, shape, firstLine) {
  const line = (text, n) => svg("tspan", { x: 0, y: firstLine + n * LINE_HEIGHT }, text);
  const mark = svg("text", { class: letter.length > 2 ? "mark long" : "mark" }, letter);
  const parts = [shape, mark, svg("text", { class: "name" }, lines.map(line))];
  return marked(svg("g", { class: "node", transform: `translate(${x} ${y})` }, parts), classes);
}

function marked(element, classes = {}) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
  return element;
}

/** Drawings side by side under their titles, saved as one figure. `beside(n)` joins the nth. */
function drawTogether(name, drawings, beside = () => null) {
  const figure = (drawing, n) => {
    const caption = html("figcaption", {}, html("h2", { class: "title" }, drawing.title));
    const style = `flex-grow: ${drawing.width ?? 1}`;
    return html("figure", { style }, caption, drawNetwork(drawing).element, beside(n));
  };
  const numbers = async () => {
    const tables = await Promise.all(drawings.map(edgeRows));
    const rows = tables.flatMap(([, ...own], n) => own.map((row) => [drawings[n].title, ...row]));
    return [["network", ...tables[0][0]], ...rows];
  };
  return html("div", { class: "together" }, drawings.map(figure), saver(name, numbers));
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
