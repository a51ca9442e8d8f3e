// The Network page's editor. Python owns the drawing (pages/ui/network/editor.py); this sends it
// edits, and sketches those that it has not answered yet so that the hand never waits.

const HINTS = [
  "Drag from an input to an output to add an edge.",
  "Click a node or an edge to edit it.",
];

class Editor {
  constructor(root) {
    this.waiting = [];
    this.selected = null;
    this.board = new Board(this);
    this.matrix = new Matrix(this);
    this.blocks = new Blocks((step) => this.board.spotlight(step));
    this.undo = this.tool("↶ Undo", "Ctrl+Z", () => this.edit({ do: "undo" }));
    this.redo = this.tool("↷ Redo", "Ctrl+Shift+Z", () => this.edit({ do: "redo" }));
    this.inspector = html("div", { class: "row inspector" });
    this.status = html("div", { class: "row status", role: "status" });
    const tools = html(
      "div",
      { class: "row tools" },
      this.inspector,
      this.tool("+ Input", "Add a hidden cause", () => this.board.addAtRight("inputs")),
      this.tool("+ Output", "Add an observed effect", () => this.board.addAtRight("outputs")),
      this.tool("Tidy", "Space the nodes and uncross edges", () => this.edit({ do: "tidy" })),
      this.undo,
      this.redo,
    );
    const save = saver(
      "network",
      () => edgeRows(this.board.drawing()),
      (figure) => pictureOf(figure, html("div", {}, drawNetwork(this.board.drawing()).element)),
    );
    const drawing = html(
      "section",
      { class: "card" },
      tools,
      save,
      this.board.element,
      this.status,
    );
    this.root = root;
    root.classList.add("editor");
    root.append(drawing, this.matrix.element, this.blocks.element);
    root.addEventListener("keydown", (event) => this.pressed(event));
  }

  tool(label, title, onclick) {
    return html("button", { title, onclick }, label);
  }

  receive(data, send) {
    this.send = send;
    this.data = data;
    const isCutOff = this.waiting.some(({ session }) => session !== data.session);
    if (isCutOff) this.waiting = [];
    this.waiting.splice(0, this.waiting.findIndex(({ stamp }) => stamp === data.answered) + 1);
    this.undo.disabled = !data.canUndo && !this.waiting.length;
    this.redo.disabled = !data.canRedo && !this.waiting.length;
    this.showStatus(isCutOff ? { ...data, refusal: "The connection had been lost." } : data);
    this.blocks.show(data);
    this.paint();
  }

  edit(edit) {
    this.waiting.push({ ...edit, stamp: freshId(), session: this.data.session });
    this.send("edits", [...this.waiting]);
    this.undo.disabled = false;
    if (edit.do === "undo") this.redo.disabled = false;
    if (this.blocks.chosen) this.blocks.choose(null);
    this.paint();
  }

  paint() {
    this.view = { ...this.data };
    for (const edit of this.waiting) (edit.parts ?? [edit]).forEach((each) => this.sketch(each));
    this.root.setAttribute("aria-busy", this.waiting.length > 0);
    this.board.show(this.view);
    this.matrix.show(this.view, this.waiting.length > 0);
    this.showInspector();
  }

  sketch(edit) {
    const { view } = this;
    if (edit.do === "add") {
      const node = { id: edit.id, layer: edit.layer, place: edit.x, name: "…", lines: ["…"] };
      view.nodes = [...view.nodes, { ...view.looks[edit.layer], ...node, label: " " }];
    } else if (edit.do === "move") {
      view.nodes = view.nodes.map((n) => (n.id === edit.id ? { ...n, place: edit.x } : n));
    } else if (edit.do === "connect" && !this.find(edit)) {
      const color = view.looks.inputs.color;
      view.edges = [...view.edges, { from: edit.from, to: edit.to, arrows: "to", color, eta: "" }];
    }
  }

  /** The node with this { id }, or the edge with this { from, to }. */
  find(what) {
    if (!what) return undefined;
    if (!what.from) return this.view.nodes.find(({ id }) => id === what.id);
    return this.view.edges.find(({ from, to }) => from === what.from && to === what.to);
  }

  select(what) {
    this.field?.blur(); // which commits what was typed in it
    this.selected = what;
    this.paint();
  }

  remove() {
    const { id, from, to } = this.selected;
    this.select(null);
    this.edit(from ? { do: "weigh", from, to, weight: "" } : { do: "remove", id });
    this.board.focus();
  }

  showInspector() {
    const item = this.find(this.selected);
    if (!item) this.selected = null;
    if (this.inspected !== this.selected) {
      this.inspected = this.selected;
      this.field = null;
      const hint = html("span", {}, html("b", {}, HINTS[0]), html("br"), HINTS[1]);
      this.inspector.replaceChildren(...(item ? this.fieldsFor(item) : [hint]));
    }
    if (item && !this.waiting.length) showValue(this.field, item.from ? item.eta : item.name);
  }

  fieldsFor({ id, from, to }) {
    this.field = textField({ class: from ? "short" : "" }, (text) =>
      this.edit(from ? { do: "weigh", from, to, weight: text } : { do: "rename", id, name: text }),
    );
    const label = html(
      "label",
      {},
      from ? "This edge fails with chance η = " : "Name ",
      this.field,
    );
    return [label, this.tool("Delete", "The Delete key", () => this.remove())];
  }

  showStatus({ check, refusal, remark }) {
    const refit = () => this.edit({ do: "refit" });
    const parts = [
      refusal && html("span", { class: "bad" }, `✗ ${refusal} That edit was not made.`),
      !refusal &&
        html("span", { class: check.fits ? "good" : "bad" }, check.fits ? "✓ " : "✗ ", check.words),
      check.fits && remark && html("strong", {}, remark),
      check.refit && this.tool("Fit the class to the drawing", "Use its own k and weights", refit),
    ];
    this.status.replaceChildren(...parts.filter(Boolean));
  }

  pressed(event) {
    const field = event.target.matches("input") ? event.target : null;
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !field?.isTyped) {
      this.edit({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
    } else if ((key === "delete" || key === "backspace") && this.selected && !field) {
      this.remove();
    } else if (key === "escape") {
      this.select(null);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

function freshId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A text box that reports on Enter or on leaving, and that `showValue` spares while typed in. */
function textField(attributes, commit) {
  const field = html("input", { type: "text", autocomplete: "off", ...attributes });
  const finish = () => {
    if (!field.isTyped) return;
    field.isTyped = false;
    commit(field.value);
  };
  field.addEventListener("input", () => (field.isTyped = true));
  field.addEventListener("focus", () => field.select());
  field.addEventListener("blur", finish);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") finish();
    if (key === "Escape") field.isTyped = false;
  });
  return field;
}

function showValue(field, value) {
  if (field.isTyped || field.value === value) return;
  field.value = value;
  if (field.matches(":focus")) field.select();
}

export default function ({ data, parentElement, setStateValue }) {
  const root = rootOf(parentElement);
  const start = () => (root.editor ??= new Editor(root)).receive(data, setStateValue);
  if (window.vis) start();
  else window.addEventListener("vis-loaded", start, { once: true });
}
