// A round of SEQs: its candidates as small drawings, and the evidence on one of them.

const SKETCH = { width: 130, height: 70, top: 10, bottom: 51 };
const CARDS_AT_ONCE = 24;

function pageOf({ index }) {
  return Math.floor(index / CARDS_AT_ONCE);
}

/** One page of a round's candidates, as a row of buttons. */
function drawCandidates(round, page, isWeighted, inspect) {
  const near = round.candidates.filter((candidate) => pageOf(candidate) === page);
  const card = (candidate) =>
    html(
      "button",
      { "data-index": candidate.index, onclick: () => inspect(candidate.index) },
      sketch(round.outputs, candidate, isWeighted),
      html("span", { class: "caption" }, html("span"), html("b")),
    );
  const rest = round.count - 1 - near.at(-1).index;
  const more = rest > 0 && html("span", { class: "muted" }, `${rest.toLocaleString("en")} more`);
  return html("div", { class: "candidates" }, near.map(card), more);
}

/** Give each card its answer so far, and scroll to the one in hand. */
function markCandidates(cards, round, frame, inHand) {
  for (const candidate of round.candidates) {
    const { index } = candidate;
    const card = cards.querySelector(`[data-index="${index}"]`);
    if (!card) continue;
    const answer = frame.over ? candidate.answer : index < frame.answered ? "NO" : "untried";
    const truth = frame.over && index === round.right ? ", the right one" : "";
    card.ariaCurrent = candidate === inHand ? "true" : null;
    card.ariaLabel = `Candidate ${index + 1}${truth}: ${answer}`;
    card.className = `candidate ${answer.toLowerCase()}${truth ? " true" : ""}`;
    card.querySelector(".caption span").textContent = `${index + 1}${truth}`;
    card.querySelector("b").textContent = answer;
  }
  const { offsetLeft, offsetWidth } = cards.querySelector("[aria-current]");
  cards.scrollLeft = offsetLeft + (offsetWidth - cards.clientWidth) / 2;
}

/** Draws what `sketch` in views/learn/rounds.py gives. An input with no mark is fresh. */
function sketch(outputs, { inputs, edges }, isWeighted) {
  const { width, height, top, bottom } = SKETCH;
  const inputAt = (slot) => ({ x: ((slot + 0.5) * width) / inputs.length, y: top });
  const outputAt = (place) => ({ x: ((place + 0.5) * width) / outputs.length, y: bottom });
  const r = Math.min(7.5, (0.45 * width) / Math.max(inputs.length, outputs.length));
  const letters = Math.floor(width / outputs.length / 4.4);
  const line = ([slot, place, thickness, , isGuess]) =>
    svg("line", {
      class: isGuess ? "guess" : null,
      stroke: inputs[slot]?.colour,
      "stroke-width": (isGuess ? 0.8 : 0.5) * thickness,
      ...{ x1: inputAt(slot).x, y1: top, x2: outputAt(place).x, y2: bottom },
    });
  const weight = ([slot, place, , eta], n) => {
    const spot = pointAlong(inputAt(slot), outputAt(place), 0.38 + 0.25 * (n % 2));
    return svg("text", { class: "weight", ...spot }, String(eta).replace("0.", "."));
  };
  const input = (mark, slot) => [
    svg("circle", {
      class: mark ? null : "fresh",
      cx: inputAt(slot).x,
      cy: top,
      r,
      fill: mark?.colour,
    }),
    r > 5 && svg("text", { class: mark && "letter", ...inputAt(slot) }, mark?.letter ?? "+"),
  ];
  const output = (name, place) => {
    const [{ x }, side] = [outputAt(place), 1.6 * r];
    const short = name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
    return [
      svg("rect", { x: x - side / 2, y: bottom - side / 2, width: side, height: side, rx: 2 }),
      letters > 2 && svg("text", { x, y: height - 6 }, short),
    ];
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    edges.map(line),
    inputs.map(input),
    isWeighted && edges.filter((edge) => edge[4]).map(weight),
    outputs.map(output),
  );
}

function comparisons(round, { subsets, predicted, refuting }) {
  const own = (subset, n) => ({ predicted: predicted[n], refutes: subset === refuting });
  return subsets.map((subset, n) => ({ ...round.subsets[subset], ...own(subset, n) }));
}

function drawEvidence(film, round, candidate, showsTruth) {
  const rows = comparisons(round, candidate);
  const sizes = rows.flatMap((row) => [Math.abs(row.predicted - row.observed), 1.5 * row.band]);
  const share = (value) => (45 * value) / Math.max(1e-6, ...sizes);
  const bar = (kind, from, to) => {
    const style = `left: ${50 + share(Math.min(from, to))}%; width: ${share(Math.abs(to - from))}%`;
    return html("i", { class: kind, style });
  };
  const head = (text) => html("th", { scope: "col" }, text);
  const cell = (chance) => html("td", {}, chance.toFixed(3));
  const line = (row) => {
    const difference = row.predicted - row.observed;
    const gauge = html(
      "div",
      { class: "gauge", role: "img", "aria-label": difference.toFixed(4) },
      bar("allowed", -row.band, row.band),
      bar("stray", 0, difference),
    );
    return html(
      "tr",
      { class: row.refutes ? "refuting" : null },
      html("th", { scope: "row" }, row.refutes && "✕ ", row.label),
      [row.predicted, row.observed, ...(showsTruth ? [row.true] : [])].map(cell),
      html("td", {}, gauge),
    );
  };
  const heads = [
    withSubscripts(`Q_Y: chance that all these are off${round.selection}`),
    `Candidate ${candidate.index + 1}`,
    film.observed,
    showsTruth && "True",
    "Difference",
  ];
  return html("table", {}, html("tr", {}, heads.filter(Boolean).map(head)), rows.map(line));
}

function evidenceRows(round) {
  const keys = ["label", "predicted", "observed", "band"];
  const rows = round.candidates.flatMap((each) =>
    comparisons(round, each).map((row) => [
      each.index + 1,
      ...keys.map((key) => row[key]),
      +row.refutes,
    ]),
  );
  return [["candidate", "subset", "predicted", "observed", "allowed", "refutes"], ...rows];
}
