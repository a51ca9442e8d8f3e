// Two networks side by side: the pair that follows a dial, and the pair with its factors.

/** `open(page, asks)` takes the pair to another page; a view with no host has none. */
function caseCard({ dial, pairs, frames }, dials, open) {
  const card = html("section", { class: "card closest" });
  const sides = html("div", { class: "pair" });
  let [frame, shown] = [];
  dials.watch((place) => {
    frame = frames[place[dial] ?? 0];
    const key = [frame.pair, frame.edges?.eta].join();
    if (key === shown) return;
    shown = key;
    const reweighted = (edges) => edges?.map((edge) => ({ ...edge, ...frame.edges }));
    const drawn = pairs[frame.pair].map((each) => ({ ...each, edges: reweighted(each.edges) }));
    const stacked = drawn.some(({ width }) => width > 270);
    sides.replaceChildren(marked(drawTogether("closest pair", drawn), { stacked }));
  });
  const button = (page, text, look) =>
    html("button", { class: look, onclick: () => open(page, frame) }, text);
  const buttons = html(
    "div",
    { class: "row screen-only" },
    button("learn", "Run the learner on this case", "primary"),
    button("polynomials", "See their polynomials"),
  );
  dials.watch(() => (buttons.hidden = !open || !frame.asks));
  return fill(card, {}, [
    dials.live("h4", { class: "title" }, () => frame.heading),
    sides,
    html("p", { class: "muted small" }, "A grey input has no match in the first network."),
    dials.live("p", { class: "why" }, () => [frame.why, html("strong", {}, frame.equation)]),
    buttons,
  ]);
}

function factorChip({ text, sources, matched }) {
  return html(
    "span",
    { class: `factor${matched ? " matched" : ""}` },
    html("strong", {}, text),
    sources.map((source) => html("small", {}, source)),
  );
}

/** `pick(numbers)` hears a new choice of outputs; a view with no host has none. */
function factorCard({ pictures, factors, meaning, outputs }, pick) {
  const picked = new Set(outputs.filter((each) => each.picked).map((each) => each.number));
  const button = ({ name, number }) => {
    const onclick = ({ currentTarget }) => {
      if (!picked.has(number)) picked.add(number);
      else if (picked.size > 1) picked.delete(number);
      currentTarget.setAttribute("aria-pressed", picked.has(number));
      pick([...picked]);
    };
    return html("button", { "aria-pressed": String(picked.has(number)), onclick }, name);
  };
  const group = { class: "row picker screen-only", role: "group", "aria-label": "Outputs in Y" };
  const product = (chips) =>
    html("div", { class: "factors" }, html("span", {}, withSubscripts("Q_Y =")), chips);
  return html(
    "section",
    { class: "card factored" },
    pick && html("div", group, "Pick the outputs in Y:", outputs.map(button)),
    drawTogether("two networks", pictures, (n) => product(factors[n].map(factorChip))),
    html("p", { class: "muted small" }, withSubscripts(meaning)),
  );
}
