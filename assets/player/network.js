// The network learned so far, with the target behind it on request. Needs figures/diagram.js.

function drawLearned(film, frame, showsTarget) {
  const picture = film.pictures[frame.picture];
  if (picture.matrix) return drawMatrix(picture);
  const { stage } = film;
  const lit = frame.lit ?? [frame.output];
  const inputs = stage.inputs.map((node, i) => ({
    ...node,
    ...picture.inputs[i],
    name: picture.inputs[i] ? `Block ${picture.inputs[i].letter}` : node.name,
    lines: showsTarget && !stage.zoom ? node.lines : [],
  }));
  const nodes = { inputs, outputs: stage.outputs, labelled: stage.labelled };
  const found = new Set(picture.edges.map(edgeKey));
  const unfound = showsTarget ? stage.target.filter((edge) => !found.has(edgeKey(edge))) : [];
  const isFaint = (edge) => frame.block.length > 0 && !lit.includes(edge.to);
  const frameOf = {
    viewBox: `0 0 ${stage.width} ${stage.height}`,
    style: `--zoom: ${stage.zoom ?? 1}`,
  };
  return svg(
    "svg",
    { class: "diagram", role: "img", "aria-label": "The network learned so far", ...frameOf },
    unfound.map((edge) => marked(drawEdge(edge, { ...nodes, labelled: false }), { ghost: true })),
    picture.edges.map((edge) => drawLearnedEdge(edge, nodes, isFaint(edge))),
    inputs.map((node, i) => {
      const isFound = Boolean(picture.inputs[i]);
      if (!isFound && !(showsTarget && stage.inputs[i].name)) return null;
      return marked(drawInput(node), { ghost: !isFound, asked: frame.block.includes(i) });
    }),
    stage.outputs.map((node, j) => drawLearnedOutput(node, j, frame, lit, stage.zoom)),
  );
}

function drawLearnedEdge(edge, nodes, isFaint) {
  const group = marked(drawEdge(edge, nodes), { faint: isFaint, wrong: edge.wrong });
  if (edge.wrong) {
    const [from, to] = [nodes.inputs[edge.from], nodes.outputs[edge.to]];
    const spot = { x: 0.6 * from.x + 0.4 * to.x, y: 0.6 * from.y + 0.4 * to.y };
    group.append(svg("text", { class: "cross", ...spot }, "✕"));
  }
  return group;
}

function drawLearnedOutput(node, j, frame, lit, zoom) {
  const isNew = j === frame.output;
  const isWaiting = frame.line !== "rewire" && frame.output !== null && j > frame.output;
  const group = drawOutput({ ...node, lit: lit.includes(j), lines: zoom ? [] : node.lines });
  group.prepend(svg("title", {}, node.name));
  group.querySelector(".mark").append(isNew ? "?" : "");
  // With no room for every name, the last few lit outputs get a line each.
  const line = [...lit]
    .sort((a, b) => b - a)
    .slice(0, 3)
    .indexOf(j);
  if (zoom && line >= 0) {
    const y = NODE_RADIUS + (line + 0.7) * LINE_HEIGHT * zoom;
    const side = j < 2 ? "start" : "end";
    group.append(svg("text", { class: `name zoomed ${side}`, y }, node.name));
  }
  return marked(group, { waiting: isWaiting });
}

function edgeKey(edge) {
  return `${edge.from} ${edge.to}`;
}

function marked(element, classes) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
  return element;
}
