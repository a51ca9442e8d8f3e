// What stands beside the network at a step with no round and no blocks. Needs figures/diagram.js.

function link(text, onclick) {
  return html("button", { class: "link screen-only", onclick }, text);
}

function drawNote(note, goTo, compare) {
  const line = ({ text, step }) =>
    html("li", {}, `${text} `, step !== null && link("Go there", () => goTo(step)));
  const figure = ({ label, diagram }) =>
    html("figure", {}, html("figcaption", {}, label), drawNetwork(diagram).element);
  const wrong = { class: "primary screen-only", onclick: () => goTo(note.firstWrong) };
  const numbers = () =>
    edgeRowsOfEach(...["diagram", "label"].map((key) => note.diagrams.map((each) => each[key])));
  return [
    html(
      "header",
      {},
      html("h2", { class: `title ${note.verdict ? `verdict ${note.verdict}` : ""}` }, note.title),
      note.firstWrong && html("button", wrong, "Go to the first wrong decision"),
    ),
    html(
      "div",
      { class: "body note", tabindex: 0 },
      html("ul", {}, note.lines.map(line)),
      note.rival && compare && link("Compare their polynomials", () => compare({})),
      note.diagrams && html("div", { class: "figures" }, note.diagrams.map(figure)),
      note.draws && drawFirstDraws(note.draws),
    ),
    note.assumed && html("p", { class: "legend muted" }, note.assumed),
    note.diagrams?.length > 0 && saver("this step", numbers),
  ];
}

function drawFirstDraws(outputs) {
  const cell = (isOn) => html("i", { class: isOn ? "on" : null });
  const row = ([name, draws]) => [html("span", {}, name), html("div", {}, draws.map(cell))];
  const caption = "All that it sees: the first draws, one a column. Filled means on.";
  return html(
    "div",
    { class: "first-draws", role: "img", "aria-label": caption },
    outputs.map(row),
    html("span"),
    html("span", { class: "muted" }, caption),
  );
}
