// The board of the game. The work is a digit for each output, then a row of them for each input.

function cellOf(board, i, j) {
  return board.outputs.length * (i + 1) + j;
}

function wiredEdges(board, work) {
  return board.inputs.flatMap((_, from) =>
    board.outputs.flatMap((_, to) => {
      const pen = board.pens[digitAt(work, cellOf(board, from, to)) - 1];
      const classes = { faint: !digitAt(work, to) };
      return pen ? [{ from, to, along: 0.3, classes, ...pen }] : [];
    }),
  );
}

/** Drag between an input and an output, or press one and then the other, to add or remove an edge. */
function drawBoard(board, desk) {
  const { work, hand } = desk;
  const edges = wiredEdges(board, work);
  const inputs = board.inputs.map((node, i) => ({
    ...node,
    classes: { spare: !edges.some((edge) => edge.from === i), asked: hand.held === i },
  }));
  const outputs = board.outputs.map((node, j) => ({
    ...node,
    lit: digitAt(work, j) > 0,
  }));
  const element = drawMarked({ ...board, summary: "Your network", inputs, outputs, edges });

  function connect(i, j) {
    hand.held = null;
    const digit = digitAt(work, cellOf(board, i, j)) === hand.pen ? 0 : hand.pen;
    desk.change(withDigit(work, cellOf(board, i, j), digit));
  }

  function press({ layer, place }) {
    if (layer === "inputs") desk.hold({ held: hand.held === place ? null : place });
    else if (hand.held !== null) connect(hand.held, place);
    else desk.change(withDigit(work, place, 1 - digitAt(work, place)));
  }

  const nodes = ["inputs", "outputs"].flatMap((layer) =>
    board[layer].map((node, place) => ({ ...node, layer, place })),
  );
  element.querySelectorAll(".node").forEach((group, n) => {
    const node = nodes[n];
    const isInput = node.layer === "inputs";
    const onkeydown = (event) => {
      if (event.key === "Escape") desk.hold({ held: null });
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      press(node);
    };
    const fed = edges.filter((edge) => edge.from === node.place).map(({ to }) => outputs[to].name);
    const attributes = {
      role: "button",
      tabindex: 0,
      "data-id": `${node.layer} ${node.place}`,
      "aria-label": isInput ? node.name : `Output ${node.name}`,
      "aria-description": isInput ? `Feeds ${fed.join(", ") || "nothing"}` : null,
      "aria-pressed": isInput ? hand.held === node.place : outputs[node.place].lit,
    };
    fill(group, { ...attributes, onkeydown }, []);
  });
  element.querySelectorAll(".edge").forEach((group, n) => {
    const onclick = () =>
      desk.change(withDigit(work, cellOf(board, edges[n].from, edges[n].to), 0));
    const reach = fill(group.querySelector("line").cloneNode(), { class: "reach" }, []);
    fill(group, { onclick }, [reach]);
  });
  followDrags(element, nodes, (from, to) => {
    if (from === to) press(from);
    else if (from.layer === "inputs" && to.layer === "outputs") connect(from.place, to.place);
    else if (from.layer !== to.layer) connect(to.place, from.place);
  });
  return fill(element, { role: "group" }, []);
}

/** Calls `dropped(from, to)` for a press on one node and a release on it or on another. */
function followDrags(element, nodes, dropped) {
  const band = svg("line", { class: "band" });
  let start = null;
  const nodeAt = ({ x, y }) =>
    nodes.find((node) => Math.hypot(node.x - x, node.y - y) < 1.5 * NODE_RADIUS);
  const rest = () => {
    start = null;
    band.remove();
  };
  const listeners = {
    onpointerdown(event) {
      start = event.button ? null : nodeAt(pointIn(element, event));
      if (!start) return;
      element.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (!start) return;
      const { x, y } = pointIn(element, event);
      element.prepend(fill(band, { x1: start.x, y1: start.y, x2: x, y2: y }, []));
    },
    onpointerup(event) {
      const [from, to] = [start, nodeAt(pointIn(element, event))];
      rest();
      if (from && to) dropped(from, to);
    },
    onpointercancel: rest,
  };
  fill(element, listeners, []);
}
