// What the quizzes and the game both draw. Needs figures/diagram.js, player/network.js,
// player/round.js and player/numbers.js.

/** With `numbers`, it is a figure that can be saved. */
function panel(kind, title, body, legend, numbers) {
  return html(
    "section",
    { class: `card ${kind}` },
    html("header", {}, html("h2", { class: "title", title }, title)),
    numbers && saver(title, numbers),
    html("div", { class: "body", tabindex: kind === "picture" ? null : 0 }, body),
    legend && html("p", { class: "legend muted", title: legend }, withSubscripts(legend)),
  );
}

function picturePanel(title, diagram, legend) {
  return panel("picture", title, drawMarked(diagram), legend, () => edgeRows(diagram));
}

/** A button that keeps the focus when the screen is drawn again. */
function control(id, label, onclick, attributes = {}) {
  return html("button", { "data-id": id, onclick, ...attributes }, label);
}

/** A diagram with the classes and marks that Python gives its parts. */
function drawMarked(data) {
  const drawing = drawNetwork(data);
  for (const part of ["inputs", "outputs", "edges"]) {
    drawing[part].forEach((group, n) => {
      const { classes = {}, mark = "" } = data[part][n];
      marked(group, classes).querySelector(".mark")?.append(mark);
    });
  }
  return drawing.element;
}

function drawSketch(each) {
  const label = `${each.caption}, on ${each.outputs.join(", ")}: ${each.answer}`;
  return html(
    "div",
    { class: `candidate ${each.answer.toLowerCase()}`, role: "img", "aria-label": label },
    sketch(each, each.candidate, each.weighted),
    html("span", { class: "caption" }, html("span", {}, each.caption), html("b", {}, each.answer)),
  );
}

function sketchRows(sketches) {
  const row = ({ caption, outputs, answer }) => [caption, outputs.join(", "), answer];
  return [["candidate", "outputs", "answer"], ...sketches.map(row)];
}

function drawLines(lines) {
  return html(
    "ul",
    {},
    lines.map((line) => html("li", {}, withSubscripts(line))),
  );
}

function withDigit(work, place, digit) {
  return work.slice(0, place) + digit.toString(16) + work.slice(place + 1);
}

function digitAt(work, place) {
  return parseInt(work[place], 16);
}
