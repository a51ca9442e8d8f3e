// The η matrix: the drawing as a table, and the keyboard's way to edit it.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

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
        showValue(cell, edge?.eta ?? "");
        cell.placeholder = absent;
        cell.ariaLabel = `η from ${input.name} to ${output.name}`;
        cell.style.setProperty("--colour", edge?.color ?? "transparent");
      });
    });
    this.note.textContent = matrixNote;
  }

  build(inputs, outputs) {
    this.columnHeads = outputs.map(() => html("th", { scope: "col" }));
    this.rowHeads = inputs.map(() => html("th", { scope: "row" }));
    this.cells = inputs.map(({ id: from }, i) =>
      outputs.map(({ id: to }, j) =>
        textField({ tabindex: i + j ? -1 : 0, "data-row": i, "data-column": j }, (weight) =>
          this.editor.edit({ do: "weigh", from, to, weight }),
        ),
      ),
    );
    const rows = this.cells.map((row, i) =>
      html(
        "tr",
        {},
        this.rowHeads[i],
        row.map((cell) => html("td", {}, cell)),
      ),
    );
    const head = html("thead", {}, html("tr", {}, html("td"), this.columnHeads));
    this.table.replaceChildren(head, html("tbody", {}, rows));
  }

  /** One tab stop for the whole table; the arrows move within it. */
  pressed(event) {
    const [cell, move] = [event.target, ARROWS[event.key]];
    if (!move || (cell.isTyped && move[1])) return;
    event.preventDefault();
    this.cells[Number(cell.dataset.row) + move[0]]?.[
      Number(cell.dataset.column) + move[1]
    ]?.focus();
  }
}
