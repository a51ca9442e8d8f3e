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
    this.element = html("section", { class: "card matrix" }, title, scroller, this.note);
  }

  numbers() {
    const { inputs, outputs, edges } = this.editor.data.picture;
    const { absentChance } = this.editor.view;
    const rows = inputs.map(({ name }) => [name, ...outputs.map(() => absentChance)]);
    for (const { from, to, eta } of edges) rows[from][to + 1] = eta;
    return [["input", ...outputs.map(({ name }) => name)], ...rows];
  }

  /** While edits are unanswered, cells keep what was typed in them. */
  show({ nodes, edges, absent, matrixNote, isBare }, isWaiting) {
    if (isWaiting) return;
    const shape = JSON.stringify(nodes.map(({ id }) => id));
    if (shape !== this.shape) this.build(nodes, isBare);
    this.shape = shape;
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const edgeOf = new Map(edges.map((edge) => [`${edge.from}\n${edge.to}`, edge]));
    for (const { id, layer, name, color, crowded } of nodes) {
      const label = html("span", { class: "row" }, chip({ colour: color }), name);
      marked(this.heads.get(id), { bad: crowded }).replaceChildren(layer === "inputs" ? label : name);
    }
    const ofEdge = ({ from, to }) => {
      const { eta = "", color } = edgeOf.get(`${from}\n${to}`) ?? {};
      const label = `η from ${byId.get(from).name} to ${byId.get(to).name}`;
      return { text: eta, colour: color, empty: absent, label };
    };
    const ofNode = ({ layer, name, number }) =>
      layer === "inputs"
        ? { text: number, empty: "", label: `p of ${name}` }
        : { text: number === "0" ? "" : number, empty: "0", label: `Leak of ${name}` };
    for (const cell of this.cells.flat()) {
      showCell(cell, cell.edit.id ? ofNode(byId.get(cell.edit.id)) : ofEdge(cell.edit));
    }
    this.note.textContent = matrixNote;
  }

  /** A bare board's table has only the weights. */
  build(nodes, isBare) {
    const [inputs, outputs] = Object.keys(LANES).map((l) => nodes.filter((n) => n.layer === l));
    const own = (node) => (isBare ? [] : [{ do: "set", id: node.id }]);
    const weights = (input) => outputs.map(({ id }) => ({ do: "weigh", from: input.id, to: id }));
    const edits = inputs.map((input) => [...weights(input), ...own(input)]);
    this.cells = [...edits, outputs.flatMap(own)].map((row, i) =>
      row.map((edit, j) => {
        const cell = html("td", { onclick: () => this.fieldIn(cell).focus() });
        cell.toggleAttribute("data-own", edit.do === "set");
        return Object.assign(cell, { edit, i, j });
      }),
    );
    const head = (scope, text) => html("th", { scope }, text);
    this.heads = new Map(nodes.map((n) => [n.id, head(n.layer === "inputs" ? "row" : "col")]));
    const heads = (layer, last) => [...layer.map(({ id }) => this.heads.get(id)), !isBare && last];
    const cells = this.cells.flat();
    for (const cell of cells.length > MOST_FIELDS_AT_ONCE ? [cells[0]] : cells) this.fieldIn(cell);
    const rows = heads(inputs, head("row", "leak")).map((th, i) => th && html("tr", {}, th, this.cells[i]));
    const top = html("tr", {}, html("td"), heads(outputs, head("col", "p")));
    this.table.replaceChildren(html("thead", {}, top), html("tbody", {}, rows));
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
