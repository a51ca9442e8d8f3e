// What stands beside the network at a step with no round and no blocks. Needs figures/diagram.js.

function heading(title, extra) {
  return html("header", {}, html("h2", { class: "title" }, title), extra);
}

function footnote(text) {
  return html("p", { class: "legend muted" }, text);
}

function link(text, onclick) {
  return html("button", { class: "link screen-only", onclick }, text);
}

function drawNote(note, goTo, compare) {
  const line = ({ text, step }) =>
    html("li", {}, `${text} `, step !== null && link("Go there", () => goTo(step)));
  const wrong = { class: "primary screen-only", onclick: () => goTo(note.firstWrong) };
  return [
    heading(
      html("span", { class: note.verdict ? `verdict ${note.verdict}` : null }, note.title),
      note.firstWrong && html("button", wrong, "Go to the first wrong decision"),
    ),
    html(
      "div",
      { class: "body note", tabindex: 0 },
      html("ul", {}, note.lines.map(line)),
      note.rival && compare && link("Compare their polynomials", () => compare({})),
      note.diagrams?.length > 0 && drawTogether("this step", note.diagrams),
      note.draws && drawMatrix(note.draws),
    ),
    note.assumed && footnote(note.assumed),
  ];
}
