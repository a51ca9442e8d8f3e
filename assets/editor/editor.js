// The editor. Python owns the drawing (noisyor_core/views/network); this sends it edits, and
// sketches those that it has not answered yet so that the hand never waits.

const INVITATION = "Mark an effect on or off, and watch the chance of each cause move.";

class Editor {
  constructor(root, { isBare }) {
    this.root = root;
    this.selected = null;
    this.board = new Board(this, isBare);
    this.inspector = new Inspector(this);
    this.picture = html("div", { class: "large" });
    this.words = html("div", { class: "row words", role: "status" });
    this.status = html("div", { class: "row status", role: "status" });
    this.undo = tool("↶ Undo", "Ctrl+Z", () => this.edit({ do: "undo" }));
    this.redo = tool("↷ Redo", "Ctrl+Shift+Z", () => this.edit({ do: "redo" }));
    this.tools = html(
      "div",
      { class: "row" },
      tool("+ Input", "Add a hidden cause", () => this.board.addAtRight("inputs")),
      !isBare && [
        tool("+ Output", "Add an observed effect", () => this.board.addAtRight("outputs")),
        tool("Tidy", "Reorder the nodes to uncross edges", () => this.edit({ do: "tidy" })),
      ],
    );
    const buttons = html("div", { class: "row" }, this.tools, this.undo, this.redo);
    const foot = html("div", { class: "row foot" }, this.status, buttons);
    const parts = [this.inspector.element, this.board.element, this.picture, this.words, foot];
    this.card = html("section", { class: "card" }, parts);
    root.classList.add("editor");
    root.append(this.card);
    this.addPanels(isBare);
    root.addEventListener("keydown", (event) => this.pressed(event));
    this.listenForUndo();
  }

  /** The table and the blocks open beside the board, one at a time. */
  addPanels(isBare) {
    this.matrix = new Matrix(this);
    this.blocks = new Blocks((step) => this.board.spotlight(step));
    const panels = isBare ? [this.matrix] : [this.matrix, this.blocks];
    const toggle = (panel) => {
      const isOpening = panel.element.hidden;
      for (const each of panels) {
        each.element.hidden = !(isOpening && each === panel);
        each.button.ariaExpanded = !each.element.hidden;
      }
      this.blocks.choose(null);
      this.board.paint();
    };
    for (const panel of panels) {
      panel.button = tool(panel.label, panel.title, () => toggle(panel));
      [panel.element.hidden, panel.button.ariaExpanded] = [true, false];
      this.tools.append(panel.button);
      this.root.append(panel.element);
    }
    if (isBare) return;
    this.matrix.element.append(saver("weights", () => this.matrix.numbers()));
    // The board's canvas would be saved as pixels, not as shapes.
    const drawing = () => this.data.picture;
    const picture = (figure) => pictureOf(figure, html("div", {}, drawNetwork(drawing()).element));
    this.card.append(saver("network", () => edgeRows(drawing()), picture));
  }

  /** Wherever the focus is, as it is on Blank after a click, except in text that is being typed. */
  listenForUndo() {
    const listener = (event) => {
      if (!this.root.isConnected) return removeEventListener("keydown", listener, true);
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      const [target] = event.composedPath();
      const isText = target.matches?.("input[type=text]:not([role=combobox]), textarea");
      if (this.root.contains(target) ? target.isTyped : isText) return;
      event.preventDefault();
      this.edit({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
    };
    addEventListener("keydown", listener, true);
  }

  /** The host holds back data from before the last edit, so these answer all of them. */
  receive(data, send) {
    if (data.era !== this.data?.era) this.selected = null;
    Object.assign(this, { data, send, view: { nodes: [], edges: [], ...data }, isWaiting: false });
    this.undo.disabled = !data.canUndo;
    this.redo.disabled = !data.canRedo;
    const isLarge = Boolean(data.picture?.matrix);
    this.root.classList.toggle("too-large", isLarge);
    this.tools.hidden = isLarge;
    this.picture.replaceChildren(isLarge ? drawMatrix(data.picture) : "");
    this.showWords(data);
    if (data.blocks) this.blocks.show(data);
    this.paint();
  }

  edit(edit) {
    const parts = edit.parts ?? [edit];
    const ids = parts.flatMap(({ id, from, to }) => [id, from, to]);
    const named = this.view.nodes.filter(({ id }) => ids.includes(id));
    const aliases = Object.fromEntries(named.map((node) => [node.id, `${node.layer}:${node.name}`]));
    this.send("edit", { ...edit, aliases, era: this.data.era });
    this.isWaiting = true;
    (edit.do === "undo" ? this.redo : this.undo).disabled = false;
    if (this.blocks.chosen) this.blocks.choose(null);
    for (const part of parts) this.sketch(part);
    this.paint();
  }

  sketch(edit) {
    const { view } = this;
    const change = (facts) => view.nodes.map((n) => (n.id === edit.id ? { ...n, ...facts } : n));
    if (edit.do === "add") {
      const node = { id: edit.id, layer: edit.layer, place: edit.x, name: "…", lines: ["…"] };
      view.nodes = [...view.nodes, { ...view.looks[edit.layer], ...node, label: " " }];
    } else if (edit.do === "move") {
      view.nodes = change({ place: edit.x });
    } else if (edit.do === "mark") {
      view.nodes = change({ seen: edit.value });
    } else if (edit.do === "connect" && !this.find(edit)) {
      const color = view.looks.inputs.color;
      view.edges = [...view.edges, { from: edit.from, to: edit.to, arrows: "to", color, eta: "" }];
    }
  }

  paint() {
    const item = this.find(this.selected);
    if (!item) this.selected = null;
    this.inspector.show(this.selected, item, this.isWaiting);
    if (this.data.picture?.matrix) return;
    this.board.show(this.view);
    this.matrix.show(this.view, this.isWaiting);
  }

  /** The node with this { id }, or the edge with this { from, to }. */
  find(what) {
    if (!what) return undefined;
    if (!what.from) return this.view.nodes.find(({ id }) => id === what.id);
    return this.view.edges.find(({ from, to }) => from === what.from && to === what.to);
  }

  isFixed(layer) {
    return Boolean(this.data.isBare) && layer === "outputs";
  }

  select(what) {
    this.inspector.blur();
    this.selected = this.isFixed(this.find(what)?.layer) ? null : what;
    this.paint();
  }

  remove() {
    const { id, from, to } = this.selected;
    this.select(null);
    this.edit(from ? { do: "weigh", from, to, value: "" } : { do: "remove", id });
    this.board.focus();
  }

  showWords({ words, isImpossible, isBare, nodes = [], check, refusal }) {
    const said = html(words ? "span" : "b", { class: isImpossible ? "bad" : null }, words || INVITATION);
    const clear = tool("Clear the marks", null, () => this.edit({ do: "unmark" }));
    clear.hidden = nodes.every(({ seen }) => seen === null);
    this.words.replaceChildren(said, clear);
    this.words.hidden = Boolean(isBare);
    const refit = () => this.edit({ do: "refit" });
    const parts = [
      refusal && html("span", { class: "bad" }, `✗ ${refusal} That edit was not made.`),
      !refusal && check && html("span", { class: check.refit ? "bad" : "muted" }, check.words),
      check?.refit && tool("Fit the class to the drawing", "Use its own k and weights", refit),
    ];
    this.status.replaceChildren(...parts.filter(Boolean));
  }

  /** A letter always goes into a text box, and never on to the page's shortcuts. */
  pressed(event) {
    const { key, target } = event;
    const isField = target.matches("input");
    const isLetter = [...key].length === 1 && key !== " " && !event.ctrlKey && !event.metaKey;
    const isInSelection = !isField || (target === this.inspector.fields[0] && !target.isTyped);
    if (key === "Escape" && (this.selected || isField)) {
      this.select(null);
      this.board.focus();
    } else if (key === "Delete" && this.selected && isInSelection) {
      event.preventDefault();
      this.remove();
    } else if (!isField && isLetter && (target.nodeId || this.selected)) {
      if (target.nodeId) this.select({ id: target.nodeId });
      this.inspector.focus();
    } else if (!isField || key.startsWith("Page")) {
      return;
    }
    event.stopPropagation();
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  const start = () => (root.editor ??= new Editor(root, data)).receive(data, setTriggerValue);
  if (window.vis) start();
  else window.addEventListener("vis-loaded", start, { once: true });
}
