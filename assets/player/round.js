// A round of SEQs: its candidates as small drawings, and the evidence on one of them.

const SKETCH = { width: 280, height: 150, top: 20, bottom: 106, slot: 36, letter: 9.5 };
const CARDS_AT_ONCE = 3;

/** The candidate in hand between its neighbours, each with its answer so far. */
function drawCandidates(round, frame, inHand, isWeighted, inspect) {
  const { candidates } = round;
  const first = Math.min(candidates.indexOf(inHand) - 1, candidates.length - CARDS_AT_ONCE);
  const card = (candidate) => {
    const { index } = candidate;
    const answer = frame.over ? candidate.answer : index < frame.answered ? "NO" : "untried";
    const truth = frame.over && index === round.right ? ", the right one" : "";
    const attributes = {
      class: `candidate ${answer.toLowerCase()}${truth ? " true" : ""}`,
      "aria-label": `Candidate ${index + 1}${truth}: ${answer}`,
      "aria-current": candidate === inHand ? "true" : null,
      onclick: () => inspect(index),
    };
    const words = [html("span", {}, `${index + 1}${truth}`), html("b", {}, answer)];
    const caption = html("span", { class: "caption" }, words);
    return html("button", attributes, sketch(round.outputs, candidate, isWeighted), caption);
  };
  const near = candidates.slice(Math.max(0, first)).slice(0, CARDS_AT_ONCE);
  return html("div", { class: "candidates" }, near.map(card));
}

/** Draws what `sketch` in views/learn/rounds.py gives. An input with no mark is fresh. */
function sketch(outputs, { inputs, edges }, isWeighted) {
  const { height, top, bottom, slot, letter } = SKETCH;
  const width = Math.max(SKETCH.width, slot * Math.max(inputs.length, outputs.length));
  const letters = Math.floor(width / outputs.length / letter);
  const short = (name) => (name.length > letters ? `${name.slice(0, letters - 1)}…` : name);
  const spaced = (nodes, y) =>
    nodes.map((node, n) => ({ lines: [], ...node, x: ((n + 0.5) * width) / nodes.length, y }));
  const fresh = { letter: "+", colour: "var(--paper)", classes: { fresh: true } };
  const input = (mark) => ({ name: "An input", ...(mark ?? fresh) });
  const output = (name) => ({ name, lines: [short(name)] });
  const edge = ([from, to, thickness, weight, guess], n) => {
    return { from, to, thickness, weight, along: 0.38 + 0.25 * (n % 2), classes: { guess } };
  };
  const layers = { inputs: spaced(inputs.map(input), top), outputs: spaced(outputs.map(output), bottom) };
  const drawing = { ...layers, edges: edges.map(edge), width, height, labelled: isWeighted };
  return fill(drawNetwork(drawing).element, { "aria-hidden": "true" }, []);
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
