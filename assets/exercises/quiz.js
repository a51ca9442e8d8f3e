// One question of a quiz: its pictures, the student's choices, and why the answer is what it is.

/** `desk` holds the work in hand; `desk.act(what, value)` tells Python. */
function drawQuiz(view, desk) {
  const isMarked = view.answer !== null && view.answer === desk.work;
  const tone = isMarked ? (view.right ? "right" : "wrong") : "";
  const reasons = [drawLines(view.lines), (view.sketches ?? []).map(drawSketch)];
  const why = panel(
    `why ${tone}`,
    view.verdict,
    reasons,
    null,
    view.sketches?.length ? () => sketchRows(view.sketches) : null,
  );
  why.querySelector("header").append(html("span", { class: "legend muted" }, view.remark));
  const cards = view.cards.map((card) => drawQuizCard(card, view, desk));
  const choices = view.terms ? drawTerms(view, desk) : drawOptions(view, desk);
  return [
    html(
      "div",
      { class: `cards${view.answer === null ? " unmarked" : ""}` },
      cards,
      panel("choices", view.prompt, choices),
    ),
    why,
    drawQuizFooter(view, desk),
  ];
}

function drawQuizCard({ title, legend, diagram, tables, evidence }, view, desk) {
  if (tables) return panel("clues", title, tables.map(drawClues), legend);
  if (evidence) {
    const table = drawEvidence(evidence.film, evidence.round, evidence.candidate);
    const numbers = () => evidenceRows(evidence.round, [evidence.candidate]);
    return panel("evidence", title, table, legend, numbers);
  }
  const lit = (node, j) => (view.terms ? { ...node, lit: digitAt(desk.work, j) > 0 } : node);
  return picturePanel(title, { ...diagram, outputs: diagram.outputs.map(lit) }, legend);
}

function drawClues({ caption, head, rows }) {
  const heads = head.map((text) => html("th", { scope: "col" }, withSubscripts(text)));
  const row = ([label, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      cells.map((cell) => html("td", {}, cell)),
    );
  return html(
    "table",
    {},
    caption && html("caption", {}, caption),
    html("tr", {}, heads),
    rows.map(row),
  );
}

function drawOptions(view, desk) {
  return view.options.map((label, n) => {
    const isPicked = desk.work === String(n);
    const tone = view.solution?.[n] ? "right" : view.solution && isPicked ? "wrong" : "";
    const sign = html("b", {}, { right: "✓", wrong: "✕" }[tone] ?? "");
    return control(`option ${n}`, [sign, label], () => desk.change(String(n), "answer"), {
      class: `option ${tone}`,
      "aria-current": isPicked ? "true" : null,
    });
  });
}

function drawTerms(view, desk) {
  const work = desk.work || "0".repeat(view.terms.length);
  const term = ({ output, options }, j) =>
    html(
      "div",
      { class: "term", role: "group", "aria-label": output },
      html("span", { title: output }, output),
      html(
        "div",
        { class: "row" },
        options.map((label, digit) =>
          control(`term ${j} ${digit}`, label, () => desk.change(withDigit(work, j, digit)), {
            class: digit ? null : "quiet",
            "aria-pressed": digitAt(work, j) === digit,
          }),
        ),
      ),
    );
  const check = control("check", "Check this name", () => desk.change(work, "answer"), {
    class: "primary check",
    disabled: /[^0]/.test(work) ? null : "",
  });
  return [html("div", { class: "terms" }, view.terms.map(term)), check];
}

function drawQuizFooter({ number, marks }, desk) {
  const go = (to) => () => desk.act("go", String(to));
  const page = (mark, n) => {
    const tone = mark === null ? "" : mark ? "right" : "wrong";
    return control(`page ${n}`, `${n + 1}${{ right: " ✓", wrong: " ✕" }[tone] ?? ""}`, go(n + 1), {
      class: tone,
      "aria-label": `Question ${n + 1}: ${tone || "not answered"}`,
      "aria-current": n + 1 === number ? "step" : null,
    });
  };
  const isDone = !marks.includes(null);
  const tally = `${marks.filter(Boolean).length} of ${marks.length} right at the first try.`;
  const restart = () => desk.act("restart", "1");
  return html(
    "div",
    { class: "row footer" },
    html("span", { class: "muted" }, "Question"),
    marks.map(page),
    isDone && html("b", {}, tally),
    marks.some((mark) => mark !== null) &&
      control("restart", "Start again", restart, { class: "link" }),
    html("span", { class: "spacer" }),
    control("learn", "See this on the Learn page", () => desk.act("learn")),
    marks.length > 1 &&
      control("next", "Next question", go((number % marks.length) + 1), {
        class: marks[number - 1] === null ? null : "primary",
      }),
  );
}
