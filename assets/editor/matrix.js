// The η matrix: the drawing as a table, and the keyboard's way to edit it.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// Thousands of text boxes slow every repaint, so a large matrix makes each when it is reached.
const MOST_FIELDS_AT_ONCE = 400;

class Matrix {
  constructor(editor) {
    this.editor = editor;
    this.table = html("table", { onkeydown: (event) => this.pressed(event) });
    this.note = html("p", { class: "muted screen-only" });
    const title = html("h2", { class: "title" }, "η: the chance that an edge fails to fire");
    const scroller = html("div", { class: "scroller" }, this.table);
    const save = saver("weights", () => this.numbers());
    this.element = html("section", { class: "card matrix" }, title, save, scroller, this.note);
  }

  numbers() {
    const { inputs, outputs, edges } = this.editor.board.drawing();
    const rows = inputs.map(({ name }) => [
      name,
      ...outputs.map(() => this.editor.view.absentChance),
    ]);
    for (const { from, to, eta } of edges) rows[from][to + 1] = eta;
    return [["input", ...outputs.map(({ name }) => name)], ...rows];
  }

  /** While edits are unanswered, cells keep what was typed in them. */
  show({ nodes, edges, absent, matrixNote }, isWaiting) {
    const [inputs, outputs] = Object.keys(LANES).map((l) => nodes.filter((n) => n.layer === l));
    const shape = nodes.map(({ id }) => id).join();
    if (shape !== this.shape) this.build(inputs, outputs);
    else if (isWaiting) return;
    this.shape = shape;
    const edgeOf = new Map(edges.map((edge) => [`${edge.from} ${edge.to}`, edge]));
    outputs.forEach((output, j) => {
      this.columnHeads[j].textContent = output.name;
      this.columnHeads[j].className = output.crowded ? "bad" : "";
    });
    inputs.forEach((input, i) => {
      const head = html("span", { class: "row" }, input.mark && chip(input.mark), input.name);
      this.rowHeads[i].replaceChildren(head);
      outputs.forEach((output, j) => {
        const [cell, edge] = [this.cells[i][j], edgeOf.get(`${input.id} ${output.id}`)];
        const label = `η from ${input.name} to ${output.name}`;
        cell.facts = { eta: edge?.eta ?? "", colour: edge?.color, absent, label };
        showCell(cell);
      });
    });
    this.note.textContent = matrixNote;
  }

  build(inputs, outputs) {
    this.columnHeads = outputs.map(() => html("th", { scope: "col" }));
    this.rowHeads = inputs.map(() => html("th", { scope: "row" }));
    this.cells = inputs.map(({ id: from }, i) =>
      outputs.map(({ id: to }, j) => {
        const cell = html("td", { onclick: () => this.fieldIn(cell).focus() });
        return Object.assign(cell, { from, to, i, j });
      }),
    );
    const cells = this.cells.flat();
    for (const cell of cells.length > MOST_FIELDS_AT_ONCE ? [cells[0]] : cells) this.fieldIn(cell);
    const rows = this.cells.map((row, i) => html("tr", {}, this.rowHeads[i], row));
    const head = html("thead", {}, html("tr", {}, html("td"), this.columnHeads));
    this.table.replaceChildren(head, html("tbody", {}, rows));
  }

  fieldIn(cell) {
    if (cell.field) return cell.field;
    const { from, to, i, j } = cell;
    cell.field = textField({ tabindex: i + j ? -1 : 0 }, (weight) =>
      this.editor.edit({ do: "weigh", from, to, weight }),
    );
    cell.replaceChildren(cell.field);
    cell.className = "";
    if (cell.facts) showCell(cell);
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

function showCell(cell) {
  const { eta, colour = "transparent", absent, label } = cell.facts;
  cell.style.setProperty("--colour", colour);
  if (cell.field) {
    showValue(cell.field, eta);
    Object.assign(cell.field, { placeholder: absent, ariaLabel: label });
  } else if (cell.textContent !== (eta || absent)) {
    cell.textContent = eta || absent;
    cell.className = eta ? "plain" : "plain absent";
  }
}
