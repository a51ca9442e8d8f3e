// Be the learner: what stands beside the editor, and the two networks once the game is over.

function drawGame(view, act, send) {
  const option = ([value, label]) =>
    html("option", { value, selected: value === view.opponent ? "" : null }, label);
  const onchange = ({ target }) => act("new", target.value);
  const choice = { "data-id": "opponent", "aria-label": "Play against", onchange };
  const footer = html(
    "div",
    { class: "row" },
    html("select", choice, view.opponents.map(option)),
    control("New game", () => act("new", view.opponent)),
    view.cards
      ? control("See this on the Learn page", () => send("learn"))
      : control("Give up", () => act("give-up")),
  );
  const log = html(
    "div",
    { class: "candidates", tabindex: 0, role: "group", "aria-label": "Your SEQs, newest first" },
    view.log.map((each) => drawAsked(each, view.weighted)).reverse(),
  );
  const count = html("p", { class: "count" }, view.count);
  const ending = view.cards && drawTogether("networks", view.cards);
  return [
    ending || drawAsking(view, act),
    count,
    view.log.length > 0 && log,
    drawWhy(view),
    footer,
  ];
}

function drawAsking(view, act) {
  const pick = (name, j) => {
    const toggle = ({ target }) => {
      target.ariaPressed = view.work[j] === "0";
      act("work", setDigit(view, j, 1 - view.work[j]));
    };
    const look = { "data-id": `pick ${j}`, class: "pick", "aria-pressed": view.work[j] === "1" };
    return control(name, toggle, look);
  };
  const unless = (isBarred) => ({ disabled: isBarred ? "" : null });
  return [
    html("div", { class: "row" }, "Ask about", view.outputs.map(pick)),
    view.warning && html("b", { class: "wrong", role: "alert" }, view.warning),
    html(
      "div",
      { class: "row" },
      control("Ask this SEQ", () => act("ask"), {
        class: "primary",
        ...unless(view.warning || !view.work.includes("1")),
      }),
      control("Hand in the whole network", () => act("hand-in"), unless(view.warning)),
    ),
  ];
}

function drawAsked({ number, outputs, answer, ...drawing }, isWeighted) {
  const label = `SEQ ${number}, on ${outputs.join(", ")}: ${answer}`;
  return html(
    "div",
    { class: `candidate ${answer.toLowerCase()}`, role: "img", "aria-label": label },
    sketch(outputs, drawing, isWeighted),
    html("span", { class: "caption" }, html("span", {}, number), html("b", {}, answer)),
  );
}
