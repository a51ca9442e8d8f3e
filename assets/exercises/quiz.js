// One question: its pictures, the student's choices, and why the answer is what it is.
// Python marks it and keeps it: `act(what, value)` tells Python.

function drawQuiz(view, act, send) {
  const { number, marks } = view;
  const [pictures, tables] = [true, false].map((is) =>
    view.cards.filter((card) => "edges" in card === is),
  );
  const next = () => act("go", String((number % marks.length) + 1));
  const onward = html(
    "div",
    { class: "row" },
    marks.length > 1 && control("Next question", next, { class: view.verdict ? "primary" : null }),
    view.onLearn && control("See this on the Learn page", () => send("learn")),
  );
  const choices = view.terms ? drawTerms(view, act) : drawOptions(view, act);
  return [
    html(
      "div",
      { class: `halves${view.terms ? " even" : ""}` },
      html(
        "div",
        { class: "stack" },
        drawTogether("networks", pictures),
        tables.map(drawTable),
      ),
      html("div", { class: "stack" }, choices, drawWhy(view), onward),
    ),
  ];
}

function drawProgress({ number, marks, remark }, act) {
  const page = (mark, n) => {
    const [tone, sign] = mark === null ? [null, ""] : mark ? ["right", " ✓"] : ["wrong", " ✕"];
    return control(`${n + 1}${sign}`, () => act("go", String(n + 1)), {
      class: tone,
      "data-id": `page ${n}`,
      "aria-label": `Question ${n + 1}: ${tone ?? "not answered"}`,
      "aria-current": n + 1 === number ? "step" : null,
    });
  };
  const tally = `${marks.filter(Boolean).length} of ${marks.length} right at the first try.`;
  const isBegun = marks.some((mark) => mark !== null);
  return html(
    "div",
    { class: "row" },
    html("span", { class: "muted" }, "Question"),
    marks.map(page),
    !marks.includes(null) && html("b", {}, tally),
    isBegun && control("Start again", () => act("restart", "1"), { class: "link" }),
    html("span", { class: "muted" }, remark),
  );
}

function drawTable({ head, rows }) {
  const row = ([label, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      cells.map((cell) => html("td", {}, cell)),
    );
  const heads = head.map((text) => html("th", { scope: "col" }, text));
  return html("table", {}, html("tr", {}, heads), rows.map(row));
}

function drawOptions({ options, solution, work }, act) {
  return options.map((label, n) => {
    const isPicked = work === String(n);
    const [tone, sign] = solution?.[n]
      ? ["right", "✓"]
      : solution && isPicked
        ? ["wrong", "✕"]
        : [];
    return control([html("b", {}, sign), label], () => act("answer", String(n)), {
      class: `option ${tone ?? ""}`,
      "data-id": `option ${n}`,
      "aria-current": isPicked ? "true" : null,
    });
  });
}

function drawTerms(view, act) {
  view.work ||= "0".repeat(view.terms.length);
  const choice = (j) => (label, digit) => {
    const pick = ({ target }) => {
      for (const each of target.parentNode.children) each.ariaPressed = each === target;
      act("work", setDigit(view, j, digit));
    };
    const isPicked = parseInt(view.work[j], 16) === digit;
    const look = { class: digit ? null : "quiet", "aria-pressed": isPicked };
    return control(label, pick, { "data-id": `term ${j} ${digit}`, ...look });
  };
  const term = ({ output, options }, j) => [
    html("span", {}, output),
    html("div", { class: "row", role: "group", "aria-label": output }, options.map(choice(j))),
  ];
  const check = control("Check this name", () => act("answer", view.work), {
    class: "primary",
    disabled: /[^0]/.test(view.work) ? null : "",
  });
  return html("div", { class: "terms" }, view.terms.map(term), html("span"), check);
}

function drawWhy({ hint, verdict, right, lines }) {
  if (hint) return html("details", {}, html("summary", { "data-id": "hint" }, "A hint"), hint);
  const tone = verdict ? (right ? "right" : "wrong") : "";
  const paragraphs = lines.map((line) => html("p", {}, line));
  return html("div", { class: "why" }, html("b", { class: tone }, verdict), paragraphs);
}

/** A button that keeps the focus when the screen is drawn again. */
function control(label, onclick, attributes = {}) {
  return html("button", { "data-id": label, onclick, ...attributes }, label);
}

/** Quick clicks build on one another before Python has answered. */
function setDigit(view, place, digit) {
  view.work = view.work.slice(0, place) + digit.toString(16) + view.work.slice(place + 1);
  return view.work;
}

function showExercise(root, view, send) {
  const act = (what, value = "") => send("act", [what, value]);
  const focused = root.getRootNode().activeElement?.dataset.id;
  const isHinted = root.querySelector("details")?.open;
  root.status ??= html("p", { class: "unseen", role: "status" });
  const sheet = html(
    "div",
    { class: "stack sheet" },
    view.marks && drawProgress(view, act),
    html("p", { class: "sentence" }, view.sentence),
    (view.marks ? drawQuiz : drawGame)(view, act, send),
  );
  root.querySelector(".sheet")?.remove();
  root.prepend(sheet, ...(root.status.isConnected ? [] : [root.status]));
  if (isHinted) sheet.querySelector("details")?.setAttribute("open", "");
  const controls = [...sheet.querySelectorAll("[data-id]")];
  controls.find(({ dataset }) => dataset.id === focused)?.focus({ preventScroll: true });
  const said = view.verdict ? [view.verdict, ...view.lines].join(" ") : view.sentence;
  if (said !== root.status.textContent) root.status.textContent = said;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.classList.add("desk");
  root.show = () => showExercise(root, { ...data }, setTriggerValue);
  // A new drawing between a press and its release would swallow the click.
  if (!root.querySelector("button:active")) return root.show();
  document.addEventListener("pointerup", () => setTimeout(root.show), { once: true });
}
