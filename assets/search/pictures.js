// The two pictures of a step of the search: the unexplained pairs, and the causes so far.

const SEARCH_WIDTH = 400;
const SEARCH_NAME_WIDTH = 110;

function searchPitch(outputs) {
  return Math.min(36, (SEARCH_WIDTH - SEARCH_NAME_WIDTH) / outputs.length + 1);
}

function searchName(name, attributes) {
  const letters = [...name];
  const short = letters.length > 17 ? `${letters.slice(0, 16).join("")}…` : name;
  return svg("text", attributes, short, short !== name && svg("title", {}, name));
}

function searchPicture(height, label, ...parts) {
  const viewBox = `0 0 ${SEARCH_WIDTH} ${height}`;
  return svg("svg", { viewBox, role: "img", "aria-label": label }, parts);
}

/** A name on the diagonal labels both the row to its left and the column below it. */
function drawPairs(outputs, { pairs }) {
  const pitch = searchPitch(outputs);
  const cell = (row, column, attributes, ...children) => {
    const place = { x: column * pitch, y: row * pitch, width: pitch - 1, height: pitch - 1 };
    return svg("rect", { ...place, rx: 2, ...attributes }, children);
  };
  const blanks = outputs.map((_, row) =>
    outputs.slice(0, row).map((_, column) => cell(row, column, { class: "blank" })),
  );
  const marks = pairs.map(([row, column, z, shade]) => {
    const way = z > 0 ? "more" : "less";
    const tip = `${outputs[row]} and ${outputs[column]}: together ${way} often than predicted`;
    const title = svg("title", {}, `${tip}, by ${Math.abs(z)} standard errors`);
    return cell(row, column, { class: way, "fill-opacity": shade }, title);
  });
  const names = outputs.map((name, n) => searchName(name, { x: n * pitch + 3, y: (n + 0.5) * pitch }));
  const label = `Pairs of outputs, of which ${pairs.length} are unexplained`;
  return searchPicture(outputs.length * pitch, label, blanks, marks, names);
}

function drawCauses(outputs, { causes }) {
  const pitch = searchPitch(outputs);
  const height = Math.max(outputs.length * pitch, causes.length * 30);
  const [left, right] = [128, SEARCH_WIDTH - SEARCH_NAME_WIDTH - 10];
  const outputY = (n) => ((n + 0.5) * height) / outputs.length;
  const drawn = causes.map(({ name, colour, on, change, edges }, n) => {
    const y = ((n + 0.5) * height) / causes.length;
    const lines = edges.map(([output, strength, fate]) => {
      const ends = { x1: left, y1: y, x2: right, y2: outputY(output) };
      return svg("line", { ...ends, class: fate, stroke: colour, "stroke-width": 1 + 4 * strength });
    });
    return svg(
      "g",
      { class: `cause ${change}` },
      lines,
      svg("circle", { cx: left, cy: y, r: 9, fill: colour }),
      searchName(name, { x: left - 14, y: y - 7, class: "end strong" }),
      svg("text", { x: left - 14, y: y + 7, class: "end small" }, on),
    );
  });
  const names = outputs.map((name, n) => [
    svg("rect", { x: right - 4, y: outputY(n) - 4, width: 8, height: 8, rx: 2, class: "output" }),
    searchName(name, { x: right + 9, y: outputY(n) }),
  ]);
  const none = !causes.length && svg("text", { x: 60, y: height / 2, class: "small" }, "No causes");
  const label = `Causes: ${causes.map(({ name }) => name).join(", ") || "none"}`;
  return searchPicture(height, label, drawn, names, none);
}
