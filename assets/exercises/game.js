// Be the learner: the board, the SEQs asked so far, and the count beside the algorithm's.

function drawGame(view, desk) {
  const isOver = Boolean(view.target);
  const why = [drawLines(view.lines), drawCounts(view.counts)];
  return [
    isOver ? drawEnding(view) : drawPlay(view, desk),
    panel("why", isOver ? "Looking back" : "A plan", why, null, () => [
      ["who", "seqs"],
      ...view.counts,
    ]),
    drawGameFooter(view, desk, isOver),
  ];
}

function drawPlay(view, desk) {
  const legend =
    "Drag from a hidden input ○ to an output □, or press one and then the other. " +
    "Click an edge to remove it.";
  const numbers = () => edgeRows({ ...view.board, edges: wiredEdges(view.board, desk.work) });
  const board = panel("picture", "Your network", drawBoard(view.board, desk), legend, numbers);
  board.querySelector("header").append(drawTools(view.board, desk));
  board.append(drawAsking(view, desk));
  const log = view.log.length
    ? html("div", { class: "candidates" }, view.log.map(drawSketch).reverse())
    : html("p", { class: "muted" }, "Each SEQ that you ask is kept here, with its answer.");
  const asked = panel(
    "log",
    "Your SEQs, newest first",
    log,
    view.rules,
    view.log.length ? () => sketchRows(view.log) : null,
  );
  return html("div", { class: "cards game" }, board, asked);
}

function drawEnding({ yours, target }) {
  return html(
    "div",
    { class: "cards" },
    picturePanel("Your network", yours),
    picturePanel("The target", target),
  );
}

function drawTools({ pens }, desk) {
  const pen = ({ weight }, n) =>
    control(`pen ${n}`, weight, () => desk.hold({ pen: n + 1 }), {
      "aria-label": `New edges fail with chance η = ${weight}`,
      "aria-pressed": desk.hand.pen === n + 1,
    });
  return html(
    "div",
    { class: "row" },
    pens.length > 1 && [html("span", { class: "muted" }, "New edges have η ="), pens.map(pen)],
    control("undo", "Undo", desk.undo, { disabled: desk.earlier.length ? null : "" }),
  );
}

function drawAsking({ board, warning }, desk) {
  const { work } = desk;
  const pick = ({ name }, j) =>
    control(`pick ${j}`, name, () => desk.change(withDigit(work, j, 1 - digitAt(work, j))), {
      class: "pick",
      title: name,
      "aria-pressed": digitAt(work, j) > 0,
    });
  const isPicked = work.slice(0, board.outputs.length).includes("1");
  return html(
    "div",
    { class: "row asking screen-only" },
    html("span", {}, "Ask about"),
    board.outputs.map(pick),
    html("span", { class: "spacer" }),
    control("ask", "Ask this SEQ", () => desk.act("ask", work), {
      class: "primary",
      disabled: isPicked && !warning ? null : "",
    }),
  );
}

function drawCounts(counts) {
  const most = Math.max(...counts.map(([, count]) => count));
  const bar = ([who, count]) => [
    html("span", {}, who),
    html("span", {}, html("i", { style: `width: ${(100 * count) / most}%` })),
    html("b", {}, count.toLocaleString("en")),
  ];
  return html("div", { class: "counts" }, html("b", {}, "SEQs asked"), counts.map(bar));
}

function drawGameFooter(view, desk, isOver) {
  const opponents = html(
    "select",
    {
      "data-id": "opponent",
      "aria-label": "Play against",
      onchange: (event) => desk.act("new", event.target.value),
    },
    view.opponents.map(([value, label]) =>
      html("option", { value, selected: value === view.opponent ? "" : null }, label),
    ),
  );
  const title = "The target becomes the scenario's network";
  return html(
    "div",
    { class: "row footer" },
    html("span", { class: "muted" }, "Play against"),
    opponents,
    control("new", "New game", () => desk.act("new", view.opponent)),
    html("span", { class: "spacer" }),
    isOver
      ? control("learn", "See this on the Learn page", () => desk.act("learn"), { title })
      : [
          control("give up", "Give up", () => desk.act("give-up", desk.work)),
          control("hand in", "Hand in the whole network", () => desk.act("hand-in", desk.work), {
            disabled: view.warning ? "" : null,
          }),
        ],
  );
}
