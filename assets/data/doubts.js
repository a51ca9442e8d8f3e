// A network with its doubtful edges marked. Needs figures/diagram.js and doubts.css.

function drawDoubt(doubt, { inputs, outputs }) {
  const to = outputs[doubt.to];
  // A cause that the network lacks has no node: its edge comes from a question mark.
  const isUnknown = doubt.from === null;
  const from = isUnknown ? { x: to.x + 24, y: to.y - 34 } : inputs[doubt.from];
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  return svg(
    "g",
    { class: `doubt ${doubt.present ? "present" : "missing"}` },
    svg("title", {}, doubt.title),
    svg("line", { class: "reach", ...ends }),
    !doubt.present && svg("line", ends),
    isUnknown && svg("text", { x: from.x + 4, y: from.y - 7 }, "?"),
  );
}

/** Each edge, and each edge that may be missing, with the rows that would settle a doubt. */
function doubtRows({ inputs, outputs, edges }, doubts) {
  const row = ({ from, to, eta }) => {
    const doubt = doubts.find((each) => each.from === from && each.to === to);
    return [inputs[from]?.name, outputs[to].name, eta, Number(Boolean(doubt)), doubt?.rows];
  };
  const missing = doubts.filter((doubt) => !doubt.present);
  return [
    ["input", "output", "eta", "in_doubt", "rows_needed"],
    ...[...edges, ...missing].map(row),
  ];
}

export default function ({ data, parentElement }) {
  const { diagram, doubts, legend } = data;
  const { element, edges, inputs, outputs } = drawNetwork(diagram);
  diagram.edges.forEach(({ from, to }, place) => {
    const isDoubted = doubts.some((doubt) => doubt.from === from && doubt.to === to);
    edges[place].classList.toggle("doubted", isDoubted);
  });
  (inputs[0] ?? outputs[0]).before(...doubts.map((doubt) => drawDoubt(doubt, diagram)));
  // A wide network scrolls, as its names would be too small to read.
  element.style.minWidth = `${0.7 * diagram.width}px`;
  element.style.maxHeight = `${diagram.height}px`;
  const frame = html("div", { style: "overflow-x: auto", tabindex: 0 }, element);
  rootOf(parentElement).replaceChildren(
    html(
      "div",
      {},
      frame,
      html("p", { class: "muted" }, legend),
      saver("network", () => doubtRows(diagram, doubts)),
    ),
  );
}
