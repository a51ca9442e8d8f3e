// The network learned so far, with the target behind it on request, and the list of its blocks.
// Needs figures/diagram.js.

const LEAST_STAGE_SCALE = 1 / 3; // a wider picture scrolls
const UNKNOWN = "How many inputs are there, and what does each feed?";

function drawLearned({ stage, pictures }, frame, showsTarget) {
  const picture = pictures[frame.picture];
  if (picture.matrix) return drawMatrix(picture);
  const nodes = { ...stage, inputs: picture.inputs };
  const key = ({ from, to }) => `${from} ${to}`;
  const found = new Set(picture.edges.map(key));
  const unfound = showsTarget ? stage.target.filter((edge) => !found.has(key(edge))) : [];
  const isAsked = (node) => frame.block.includes(node.input);

  const edge = (each) => {
    const wrong = showsTarget && each.wrong;
    const isNew =
      each.to === frame.output && (frame.line !== "read" || isAsked(nodes.inputs[each.from]));
    const faint = frame.block.length > 0 && !frame.lit.includes(each.to);
    const classes = { wrong, faint, growing: isNew && frame.lead === "network" };
    const group = drawEdge({ ...each, classes }, nodes);
    group.querySelector("line").setAttribute("pathLength", 1);
    const spot = pointAlong(nodes.inputs[each.from], stage.outputs[each.to], 0.4);
    return fill(group, {}, [wrong && svg("text", { class: "cross", ...spot }, "✕")]);
  };
  // One label each: its block's letter, or once it can be known, its name in the target.
  const input = (node, slot) => {
    const [ghost, asked] = [node.input === undefined, isAsked(node)];
    if (ghost && !unfound.some(({ from }) => from === slot)) return null;
    const isNamed = node.name && !stage.typeScale && (ghost || (showsTarget && frame.isLast));
    const parting = frame.splitFrom && asked && node.colour !== frame.splitFrom;
    const label = isNamed ? { letter: "" } : { lines: [] };
    return drawInput({ ...node, ...label, classes: { ghost, asked, parting } });
  };
  const output = (node, j) => {
    const waiting = frame.line !== "rewire" && frame.output !== null && j > frame.output;
    const marks = { lit: frame.lit.includes(j), letter: j === frame.output ? "?" : "" };
    const group = drawOutput({ ...node, ...marks, classes: { waiting } });
    group.prepend(svg("title", {}, node.name));
    return group;
  };
  return svg(
    "svg",
    {
      class: `diagram${stage.typeScale ? " upright" : ""}`,
      role: "img",
      "aria-label": "The network learned so far",
      viewBox: `0 0 ${stage.width} ${stage.height}`,
      style: `--scale: ${stage.typeScale || 1}; min-width: ${stage.width * LEAST_STAGE_SCALE}px`,
    },
    unfound.map((each) => marked(drawEdge(each, { ...nodes, labelled: false }), { ghost: true })),
    picture.edges.map(edge),
    picture.inputs.map(input),
    !found.size && !showsTarget && svg("text", { class: "unknown", x: "50%", y: "25%" }, UNKNOWN),
    stage.outputs.map(output),
  );
}

/** A row for each block. At a split, the new parts slide out of the row that held them. */
function drawBlocks({ blocks, unlisted }, frame) {
  const asked = blocks.filter(({ inputs }) => frame.block.includes(inputs[0]));
  const row = (block) => {
    const part = asked.indexOf(block);
    const before = asked.slice(0, part).flatMap(({ inputs }) => inputs).length;
    const item = html(
      "li",
      { style: `--part: ${part}; --before: ${before}` },
      html(
        "span",
        { class: "inputs" },
        block.inputs.map(() => chip(block)),
      ),
      html("span", {}, block.words, html("small", { class: "muted" }, block.formula)),
    );
    return marked(item, { asked: part >= 0, parting: frame.splitFrom && part > 0 });
  };
  if (!blocks.length) return html("p", { class: "muted" }, "No input has been found yet.");
  const rest = unlisted > 0 && html("li", { class: "muted" }, `${unlisted} earlier blocks, and:`);
  return html("ul", { class: "blocks" }, rest, blocks.map(row));
}

function learnedRows({ stage, pictures }, frame) {
  const picture = pictures[frame.picture];
  if (picture.matrix) return edgeRows(picture);
  const inputs = picture.inputs.map((node) => ({
    name: `${node.input + 1} (block ${node.letter})`,
  }));
  return edgeRows({ inputs, outputs: stage.outputs, edges: picture.edges });
}

function blockRows({ blocks }) {
  const row = ({ letter, formula, inputs }) => [letter, formula, inputs.length];
  return [["block", "name", "inputs"], ...blocks.map(row)];
}
