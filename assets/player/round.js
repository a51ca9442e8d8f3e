// A round of SEQs: its candidates as small drawings, and the evidence on one of them.

const SKETCH = { width: 120, height: 66, top: 9, bottom: 47 };
const CARDS_AT_ONCE = 24;

/** One page of a round's candidates, as buttons. */
function drawCandidates(film, round, page, inspect) {
  const near = round.candidates.filter(({ index }) => Math.floor(index / CARDS_AT_ONCE) === page);
  const cards = near.map((candidate) =>
    html(
      "button",
      { "data-index": candidate.index, onclick: () => inspect(candidate.index) },
      sketch(round, candidate, film.weighted),
      html("span", { class: "caption" }, html("span", {}, candidate.index + 1), html("b")),
    ),
  );
  const rest = round.count - 1 - (near.at(-1)?.index ?? 0);
  const more =
    rest > 0 && html("span", { class: "muted more" }, `${rest.toLocaleString("en")} more`);
  const size = round.outputs.length > 4 || round.count <= 4 ? " large" : "";
  return html("div", { class: `candidates${size}` }, cards, more);
}

/** Give each card its answer so far, and scroll to the one in hand. */
function markCandidates(cards, round, frame, inHand) {
  for (const candidate of round.candidates) {
    const card = cards.querySelector(`[data-index="${candidate.index}"]`);
    if (!card) continue;
    const answer = answerSoFar(candidate, frame);
    card.ariaCurrent = candidate === inHand ? "true" : null;
    if (card.querySelector("b").textContent === answer) continue;
    card.querySelector("b").textContent = answer;
    card.className = `candidate ${answer.toLowerCase()}`;
    card.ariaLabel = `Candidate ${candidate.index + 1}: ${answer}`;
  }
  const current = cards.querySelector("[aria-current]");
  cards.scrollTop = current ? current.offsetTop + current.offsetHeight - cards.clientHeight + 4 : 0;
}

function answerSoFar(candidate, frame) {
  if (frame.over) return candidate.answer;
  if (candidate.index >= frame.answered) return "untried";
  return "NO";
}

function sketch({ base, outputs }, candidate, isWeighted) {
  const inputs = [...base.inputs, ...candidate.inputs];
  const width = SKETCH.width * (outputs.length > 4 ? 1.55 : 1);
  const spread = (count) => (place) => ((place + 0.5) * width) / count;
  const [inputX, outputX] = [spread(inputs.length), spread(outputs.length)];
  const radius = Math.min(7, (0.45 * width) / Math.max(inputs.length, outputs.length));
  const line =
    (kind) =>
    ([slot, place, thickness]) =>
      svg("line", {
        class: kind,
        x1: inputX(slot),
        y1: SKETCH.top,
        x2: outputX(place),
        y2: SKETCH.bottom,
        "stroke-width": 0.7 * thickness,
      });
  const letters = Math.floor(width / outputs.length / 5);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${SKETCH.height}`, "aria-hidden": "true" },
    base.edges.map(line("known")),
    candidate.edges.map(line("proposed")),
    inputs.map((mark, slot) => [
      svg("circle", {
        class: mark ? "" : "fresh",
        cx: inputX(slot),
        cy: SKETCH.top,
        r: radius,
        fill: mark?.colour,
      }),
      radius > 5 &&
        svg(
          "text",
          { class: mark ? "letter" : "", x: inputX(slot), y: SKETCH.top },
          mark ? mark.letter : "+",
        ),
    ]),
    isWeighted &&
      candidate.weights.map((weight, e) => {
        const [slot, place] = candidate.edges[e];
        const along = 0.35 + 0.25 * (e % 2);
        const x = inputX(slot) + along * (outputX(place) - inputX(slot));
        return svg(
          "text",
          { class: "weight", x, y: SKETCH.top + along * (SKETCH.bottom - SKETCH.top) },
          String(weight).replace("0.", "."),
        );
      }),
    outputs.map((name, place) => [
      svg("rect", {
        x: outputX(place) - 0.8 * radius,
        y: SKETCH.bottom - 0.8 * radius,
        width: 1.6 * radius,
        height: 1.6 * radius,
        rx: 2,
      }),
      letters > 2 &&
        svg(
          "text",
          { x: outputX(place), y: SKETCH.height - 6 },
          name.length > letters ? `${name.slice(0, letters - 1)}…` : name,
        ),
    ]),
  );
}

function comparisons(round, candidate) {
  return candidate.subsets.map((subset, n) => {
    const { label, observed, band } = round.subsets[subset];
    return { subset, label, observed, band, predicted: candidate.predicted[n] };
  });
}

function drawEvidence(film, round, candidate) {
  const rows = comparisons(round, candidate);
  const reach =
    1.1 *
    Math.max(
      1e-6,
      ...rows.flatMap((row) => [Math.abs(row.predicted - row.observed), 1.5 * row.band]),
    );
  const head = (text, title) => html("th", { scope: "col", title }, text);
  const table = html(
    "table",
    {},
    html(
      "tr",
      {},
      head(["Y", round.selection && `, ${round.selection}`], "A subset of the outputs"),
      head("Predicted", "Q_Y under this candidate, by Equation 4"),
      head(film.observed, "What the oracle sees"),
      head("Difference", film.band ? `The grey band is what ${film.band} allows` : null),
    ),
    rows.map((row) => drawEvidenceRow(row, reach, row.subset === candidate.refuting)),
  );
  return [table, html("p", { class: "reason" }, withSubscripts(candidate.reason))];
}

function drawEvidenceRow({ label, predicted, observed, band }, reach, isRefuting) {
  const share = (value) => (50 * value) / reach;
  const span = (from, to) => `left: ${50 + Math.min(from, to)}%; width: ${Math.abs(to - from)}%`;
  const difference = predicted - observed;
  const gauge = html(
    "div",
    {
      class: "gauge",
      role: "img",
      "aria-label": difference.toFixed(4),
      title: difference.toFixed(4),
    },
    html("i", { class: "nought" }),
    html("i", { class: "allowed", style: span(-share(band), share(band)) }),
    html("i", { class: "stray", style: span(0, share(difference)) }),
  );
  return html(
    "tr",
    { class: isRefuting ? "refuting" : null },
    html(
      "th",
      { scope: "row", title: label },
      isRefuting && html("span", { title: "This subset refutes it" }, "✕ "),
      label,
    ),
    html("td", {}, predicted.toFixed(3)),
    html("td", {}, observed.toFixed(3)),
    html("td", {}, gauge),
  );
}
