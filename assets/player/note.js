// What stands in place of the candidates at a step that has none. Needs figures/diagram.js.

function drawNote(note, goTo, compare) {
  const link = (text, onclick) => html("button", { class: "link", onclick }, text);
  const line = ({ text, step, muted }) =>
    html(
      "li",
      { class: muted ? "muted" : null },
      `${text} `,
      step !== null && link("Go there", () => goTo(step)),
    );
  const figure = ({ label, diagram }) =>
    html("figure", {}, html("figcaption", {}, label), drawNetwork(diagram).element);
  const renamed = (block) => html("span", {}, chip(block), ` = ${block.names}`);
  return [
    html(
      "header",
      {},
      html("h2", { class: `title verdict ${note.verdict ?? ""}` }, note.title),
      html("span", { class: "spacer" }),
      note.rival && compare && link("Compare their polynomials", () => compare({})),
      note.firstWrong
        ? html(
            "button",
            { class: "primary", onclick: () => goTo(note.firstWrong) },
            "Go to the first wrong decision",
          )
        : null,
    ),
    html(
      "div",
      { class: "body", tabindex: 0 },
      html("ul", {}, note.lines.map(line)),
      note.diagrams && html("div", { class: "figures" }, note.diagrams.map(figure)),
      note.renaming?.length > 0 &&
        html(
          "div",
          { class: "renaming" },
          html("b", {}, "The renaming"),
          note.renaming.map(renamed),
        ),
      note.draws && drawFirstDraws(note.draws),
    ),
    note.diagrams || note.draws ? saver("this step", () => noteRows(note)) : "",
  ];
}

function drawFirstDraws(outputs) {
  const cell = (isOn) => html("i", { class: isOn ? "on" : null });
  const row = ({ name, on }) => [html("span", {}, name), html("div", {}, on.map(cell))];
  const caption = "The first draws, one a column; filled means on";
  return html(
    "div",
    { class: "first-draws", role: "img", "aria-label": caption },
    outputs.map(row),
    html("span"),
    html("span", { class: "muted" }, caption),
  );
}
