// A network too wide to draw: a row for each cause, a column for each output, a square for a link.

const CELL = 13;
const NAME_ROOM = 110;

export default function ({ data: { causes, outputs, links, summary, key }, parentElement }) {
  const at = (n) => NAME_ROOM + n * CELL;
  const label = (name, place) => {
    const short = name.length > 16 ? `${name.slice(0, 15)}…` : name;
    const look = { "font-size": 12, fill: "currentColor" };
    return svg("text", { ...place, ...look }, svg("title", {}, name), short);
  };
  const upright = (n) => ({ transform: `translate(${at(n) + 10} ${at(0) - 5}) rotate(-90)` });
  const square = ({ row, column, strength, tip }) => {
    const frame = { x: at(column), y: at(row), width: CELL - 1, height: CELL - 1, rx: 2 };
    const look = { fill: causes[row].colour, "fill-opacity": 0.15 + 0.85 * strength };
    return svg("rect", { ...frame, ...look }, svg("title", {}, tip));
  };
  const picture = svg(
    "svg",
    { width: at(outputs.length), height: at(causes.length), role: "img", "aria-label": summary },
    causes.map(({ name }, n) => label(name, { x: at(0) - 5, y: at(n) + 10, "text-anchor": "end" })),
    outputs.map((name, n) => label(name, upright(n))),
    links.map(square),
  );
  const rows = () => [
    ["cause", "output", "strength"],
    ...links.map(({ row, column, strength }) => [causes[row].name, outputs[column], strength]),
  ];
  const frame = html("div", { style: "overflow: auto; max-height: 380px", tabindex: 0 }, picture);
  rootOf(parentElement).replaceChildren(
    html("div", {}, html("p", { class: "muted" }, key), frame, saver("network", rows)),
  );
}
