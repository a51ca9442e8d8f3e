// The drawing board. vis-network paints nodes and edges. Over it lie the weights, and a button with
// a name for each node.

const BOARD = { margin: 30, gap: 135, lane: 30, line: 16, letter: 8, slot: 58, leastScale: 0.6 };
const MOST_WEIGHTS = 30;
const LANES = {
  inputs: ["Inputs: hidden causes", ", each with its chance of being on, which starts at 1 − p"],
  outputs: ["Outputs: observed effects", ", each with its chance of being on"],
};

class Board {
  constructor(editor, isBare) {
    this.isBare = isBare;
    this.editor = editor;
    this.handles = new Map();
    this.canvas = html("div", { class: "canvas", "aria-hidden": "true" });
    this.weights = html("div", { "aria-hidden": "true" });
    this.lanes = Object.entries(LANES).map(([layer, [words, note]]) => {
      const label = html("span", {}, html("b", {}, words), isBare ? null : note);
      return html("div", { class: `lane ${layer}` }, label);
    });
    this.stage = html(
      "div",
      { class: "stage", tabindex: -1 },
      this.lanes,
      this.canvas,
      this.weights,
    );
    new Hand(this, editor);
    this.frame = html("div", { class: "frame" }, this.stage);
    this.element = html("div", { class: "board" }, this.frame);
    new ResizeObserver(() => requestAnimationFrame(() => this.paint())).observe(this.element);
  }

  show(view) {
    this.view = view;
    this.paint();
  }

  /** Dim the inputs that a step of a block's name rules out, and light its outputs. */
  spotlight(step) {
    if (!step && !this.step) return;
    this.step = step;
    this.paint();
  }

  focus() {
    this.stage.focus({ preventScroll: true });
  }

  paint() {
    if (!this.view || !this.element.clientWidth) return;
    this.measure();
    const numbered = (layer, numbers) => numbers.map((n) => this.layer(layer)[n]?.id);
    const left = this.step && numbered("inputs", this.step.left);
    this.lit = numbered("outputs", this.step?.outputs ?? this.view.lit ?? []);
    this.isDim = ({ id, layer }) => Boolean(left) && layer === "inputs" && !left.includes(id);
    this.paintCanvas();
    this.paintHandles();
    this.paintWeights();
  }

  layer(name) {
    return this.view.nodes.filter(({ layer }) => layer === name);
  }

  /**
   * Widen the stage for many nodes or long names, shrinking it a little before it scrolls. It
   * shrinks by a transform, as WebKit leaves CSS zoom out of the rectangles that place a click.
   */
  measure() {
    const [inputs, outputs] = Object.keys(LANES).map((name) => {
      const lines = this.layer(name).map((node) => node.lines);
      const letters = Math.max(0, ...lines.flat().map((line) => line.length));
      const extras = this.isBare ? 0 : { inputs: 6, outputs: 28 }[name]; // rings and switches
      return {
        width: lines.length * Math.max(BOARD.slot, (letters + 1) * BOARD.letter),
        depth: 48 + extras + BOARD.line * Math.max(1, ...lines.map((each) => each.length)),
        margin: Math.max(BOARD.margin, (letters * BOARD.letter) / 2),
      };
    });
    const room = this.element.clientWidth;
    const needed = Math.max(room, inputs.width, outputs.width);
    const scale = Math.max(BOARD.leastScale, room / needed);
    this.width = needed;
    this.margin = Math.max(inputs.margin, outputs.margin);
    this.y = { inputs: inputs.depth, outputs: inputs.depth + BOARD.gap / scale };
    this.height = this.y.outputs + outputs.depth;
    Object.assign(this.stage.style, {
      width: px(this.width),
      height: px(this.height),
      transform: `scale(${scale})`,
    });
    const frame = { width: px(Math.floor(needed * scale)), height: px(this.height * scale) };
    Object.assign(this.frame.style, frame);
    this.lanes[0].style.height = px(inputs.depth + BOARD.lane);
    this.lanes[1].style.height = px(outputs.depth + BOARD.lane);
  }

  at({ place, layer }) {
    const x = Math.min(Math.max(place * this.width, this.margin), this.width - this.margin);
    return { x, y: this.y[layer] };
  }

  paintCanvas() {
    const { nodes, edges, options } = this.view;
    const chosen = this.editor.find(this.editor.selected);
    const byId = new Map(nodes.map((node) => [node.id, node]));
    this.byId = byId;
    this.network ??= new vis.Network(this.canvas, {}, options);
    this.network.setSize(px(this.width), px(this.height));
    this.network.setData({
      nodes: nodes.map((n) => ({ ...n, ...this.at(n), opacity: this.isDim(n) ? 0.2 : 1 })),
      edges: edges.map((edge, id) => {
        const isDim = this.step && (this.isDim(byId.get(edge.from)) || !this.lit.includes(edge.to));
        const color = { color: edge.color, opacity: isDim ? 0.2 : 1 };
        return { ...edge, id, color, width: edge === chosen ? 6 : edge.width };
      }),
    });
    this.network.moveTo({ position: { x: this.width / 2, y: this.height / 2 }, scale: 1 });
    this.network.redraw();
  }

  /** The buttons last from one paint to the next, or the keyboard would lose its place. */
  paintHandles() {
    for (const [id, handle] of this.handles) {
      if (!this.byId.has(id)) {
        this.handles.delete(id);
        handle.parentElement.remove();
      }
    }
    for (const node of this.view.nodes) {
      const handle = this.handles.get(node.id) ?? this.newHandle(node);
      const marks = {
        selected: this.editor.selected?.id === node.id,
        crowded: node.crowded,
        on: node.seen === true,
        off: node.seen === false,
        dim: this.isDim(node),
        lit: this.lit.includes(node.id),
      };
      marked(handle, marks);
      handle.ariaLabel = `${node.layer === "inputs" ? "Input" : "Output"} ${node.name}`;
      handle.ariaDescription = node.text ?? null;
      handle.dataset.text = node.text ?? "";
      handle.firstChild.textContent = node.lines.join("\n");
      const { style } = put(handle.parentElement, this.at(node));
      style.setProperty("--lines", node.lines.length);
      style.setProperty("--chance", node.chance ?? 0);
      for (const button of handle.switches) {
        button.ariaLabel = `${node.name} is ${button.textContent}`;
        button.ariaPressed = node.seen === button.state;
      }
    }
  }

  newHandle({ id, layer }) {
    const onclick = ({ detail }) => {
      if (detail) return; // a pointer's click, which `released` has seen
      this.editor.select({ id });
      this.editor.inspector.focus();
    };
    const switches = layer === "inputs" || this.isBare ? [] : this.newSwitches(id);
    const handle = html("button", { class: `handle ${layer}`, onclick }, html("span"));
    const under = switches.length > 0 && html("div", { class: "switches" }, switches);
    this.stage.append(html("div", { class: "pin" }, handle, under));
    Object.assign(handle, { nodeId: id, switches });
    this.handles.set(id, handle);
    return handle;
  }

  /** Each marks its output as seen, and a second click takes that back. */
  newSwitches(id) {
    return [true, false].map((state) => {
      const onclick = () => {
        const value = this.byId.get(id).seen === state ? null : state;
        this.editor.edit({ do: "mark", id, value });
      };
      return Object.assign(html("button", { onclick }, state ? "on" : "off"), { state });
    });
  }

  /** A weight that would cover another is left to the matrix. */
  paintWeights() {
    const taken = [];
    const isFree = (spot) =>
      taken.every(({ x, y }) => Math.abs(x - spot.x) > 34 || Math.abs(y - spot.y) > 19);
    const { edges } = this.view;
    const labels = (edges.length > MOST_WEIGHTS ? [] : edges).flatMap(
      ({ from, to, eta, along }) => {
        const [a, b] = [from, to].map((id) => this.at(this.byId.get(id)));
        const spot = pointAlong(a, b, along);
        if (!eta || this.step || !isFree(spot)) return [];
        taken.push(spot);
        const label = html("span", { class: "weight", "data-from": from, "data-to": to }, eta);
        return put(label, spot);
      },
    );
    this.weights.replaceChildren(...labels);
  }

  /** For the buttons: add at the right, and space the layer evenly in the order that it has. */
  addAtRight(layer) {
    const nodes = this.layer(layer).sort((a, b) => a.place - b.place);
    const place = (n) => (n + 0.5) / (nodes.length + 1);
    const moves = nodes.map(({ id }, n) => ({ do: "move", id, x: place(n) }));
    const added = addition({ layer, place: place(nodes.length) });
    this.editor.edit({ do: "several", parts: [...moves, added] });
  }
}

function px(number) {
  return `${number}px`;
}

function put(element, { x, y }) {
  Object.assign(element.style, { left: px(x), top: px(y) });
  return element;
}
