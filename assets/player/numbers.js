// The numbers behind each of the player's figures, as rows for a CSV file.

function learnedRows(film, frame) {
  const picture = film.pictures[frame.picture];
  if (picture.matrix) return edgeRows(picture);
  const inputs = picture.inputs.map((mark, i) => ({ name: `${i + 1} (block ${mark?.letter})` }));
  return edgeRows({ inputs, outputs: film.stage.outputs, edges: picture.edges });
}

function bandRows(film, frame) {
  const row = ({ letter, name, inputs, from, to }) => {
    return [letter, name, inputs.length, film.outputs[from], film.outputs[to - 1]];
  };
  const head = ["block", "name", "inputs", "first_output", "last_output"];
  return [head, ...film.pictures[frame.picture].bands.map(row)];
}

function evidenceRows(round, candidates) {
  const rows = candidates.flatMap((candidate) =>
    comparisons(round, candidate).map(({ subset, label, predicted, observed, band }) => {
      const refutes = Number(subset === candidate.refuting);
      return [(candidate.index ?? 0) + 1, label, predicted, observed, band, refutes];
    }),
  );
  return [["candidate", "subset", "predicted", "observed", "allowed", "refutes"], ...rows];
}

function noteRows({ diagrams, draws }) {
  if (draws)
    return [
      draws.map(({ name }) => name),
      ...draws[0].on.map((_, n) => draws.map(({ on }) => Number(on[n]))),
    ];
  return edgeRowsOfEach(
    diagrams.map(({ diagram }) => diagram),
    diagrams.map(({ label }) => label),
  );
}
