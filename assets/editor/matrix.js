// The drawing as a table of η, with a column for p and a row for the leaks: the keyboard's way in.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Thousands of text boxes slow every repaint, so a large matrix makes each when it is reached.
const MOST_FIELDS_AT_ONCE = 400;

class Matrix {
  label = "Table";
  title = "η: the chance that an edge fails to fire";

  constructor(editor) {
    this.editor = editor;
    this.table = html("table", { onkeydown: (event) => this.pressed(event) });
    this.note = html("p", { class: "muted screen-only" });
    const title = html("h2", { class: "title" }, this.title);
    const scroller = html("div", { class: "scroller" }, this.table);
    const save = saver("weights", () => this.numbers());
    this.element = html("section", { class: "card matrix" }, title, save, scroller, this.note);
  }

  numbers() {
    const { inputs, outputs, edges } = this.editor.board.drawing();
    const { absentChance } = this.editor.view;
    const rows = inputs.map(({ name }) => [name, ...outputs.map(() => absentChance)]);
    for (const { from, to, eta } of edges) rows[from][to + 1] = eta;
    return [["input", ...outputs.map(({ name }) => name)], ...rows];
  }

  /** While edits are unanswered, cells keep what was typed in them. */
  show({ nodes, edges, absent, matrixNote }, isWaiting) {
    if (isWaiting) return;
    const [inputs, outputs] = Object.keys(LANES).map((l) => nodes.filter((n) => n.layer === l));
    const shape = JSON.stringify(nodes.map(({ id }) => id));
    if (shape !== this.shape) this.build(inputs, outputs);
    this.shape = shape;
    const edgeOf = new Map(edges.map((edge) => [`${edge.from}\n${edge.to}`, edge]));
    outputs.forEach(({ name, crowded, number }, j) => {
      Object.assign(this.columnHeads[j], { textContent: name, className: crowded ? "bad" : "" });
      const text = number === "0" ? "" : number;
      showCell(this.cells.at(-1)[j], { text, empty: "0", label: `Leak of ${name}` });
    });
    inputs.forEach(({ id, name, color, number }, i) => {
      this.rowHeads[i].replaceChildren(html("span", { class: "row" }, chip({ colour: color }), name));
      showCell(this.cells[i].at(-1), { text: number, empty: "", label: `p of ${name}` });
      outputs.forEach((output, j) => {
        const edge = edgeOf.get(`${id}\n${output.id}`);
        const facts = { text: edge?.eta ?? "", colour: edge?.color, empty: absent };
        showCell(this.cells[i][j], { ...facts, label: `η from ${name} to ${output.name}` });
      });
    });
    this.note.textContent = matrixNote;
  }

  build(inputs, outputs) {
    const own = ({ id }) => ({ do: "set", id });
    const weight = (input, output) => ({ do: "weigh", from: input.id, to: output.id });
    const edits = inputs.map((input) => [...outputs.map((each) => weight(input, each)), own(input)]);
    this.cells = [...edits, outputs.map(own)].map((row, i) =>
      row.map((edit, j) => {
        const cell = html("td", { onclick: () => this.fieldIn(cell).focus() });
        cell.toggleAttribute("data-own", edit.do === "set");
        return Object.assign(cell, { edit, i, j });
      }),
    );
    this.columnHeads = [...outputs, null].map(() => html("th", { scope: "col" }, "p"));
    this.rowHeads = this.cells.map(() => html("th", { scope: "row" }, "leak"));
    const cells = this.cells.flat();
    for (const cell of cells.length > MOST_FIELDS_AT_ONCE ? [cells[0]] : cells) this.fieldIn(cell);
    const rows = this.cells.map((row, i) => html("tr", {}, this.rowHeads[i], row));
    const head = html("thead", {}, html("tr", {}, html("td"), this.columnHeads));
    this.table.replaceChildren(head, html("tbody", {}, rows));
  }

  fieldIn(cell) {
    if (cell.field) return cell.field;
    const commit = (value) => this.editor.edit({ ...cell.edit, value });
    cell.field = textField({ tabindex: cell.i + cell.j ? -1 : 0 }, commit);
    cell.replaceChildren(cell.field);
    cell.className = "";
    if (cell.facts) showCell(cell, cell.facts);
    return cell.field;
  }

  /** One tab stop for the whole table; the arrows move within it. */
  pressed(event) {
    const [field, move] = [event.target, ARROWS[event.key]];
    if (!move || (field.isTyped && move[1])) return;
    event.preventDefault();
    const { i, j } = field.parentElement;
    const next = this.cells[i + move[0]]?.[j + move[1]];
    if (next) this.fieldIn(next).focus();
  }
}

function showCell(cell, facts) {
  const { text, colour = "transparent", empty, label } = facts;
  cell.facts = facts;
  cell.style.setProperty("--colour", colour);
  if (cell.field) {
    showValue(cell.field, text);
    Object.assign(cell.field, { placeholder: empty, ariaLabel: label });
  } else if (cell.textContent !== (text || empty)) {
    cell.textContent = text || empty;
    cell.className = text ? "plain" : "plain absent";
  }
}
