// Plays the draws that views/sample/story.py tells. Each has three stages: inputs, edges,
// outputs.

const STAGES = ["Inputs flip", "Edges fire or fail", "Outputs light"];
const LAST_STAGE = STAGES.length - 1;
const STAGE_MS = [1100, 1200, 1900];
const EDGE_STATES = ["idle", "fired", "failed"];
const TABLE_ROWS = 9;

class Story {
  constructor(root) {
    const button = (label, onclick, more) => html("button", { onclick, ...more }, label);
    this.root = root;
    this.stages = STAGES.map((label, n) =>
      button(`${n + 1} ${label}`, () => this.stopAt(this.draw, n)),
    );
    this.next = button("Next draw", () => this.tellNext(), { class: "primary" });
    this.play = button("Play", () => this.setPlaying(!this.isPlaying), { class: "play" });
    this.hide = button("Hide the inputs", () => this.setHidden(!this.isHidden));
    this.words = html("p", { class: "words", "aria-live": "polite" });
    this.figure = html("div", { class: "figure" });
    this.legend = html("div", { class: "row legend muted" });
    this.table = html("table");
    const spacer = html("span", { class: "spacer" });
    const stages = html("span", { class: "row stages" }, this.stages);
    const tools = html(
      "div",
      { class: "row tools screen-only" },
      this.next,
      this.play,
      this.hide,
      spacer,
      stages,
    );
    const seen = html("h2", { class: "title" }, "What the learner gets: one row a draw");
    root.classList.add("story");
    root.append(
      html(
        "section",
        { class: "card", tabindex: -1 },
        tools,
        saver("one draw", () => this.edgeStates()),
        this.figure,
        this.legend,
        this.words,
      ),
      html(
        "section",
        { class: "card seen" },
        seen,
        saver("table of draws", () => tableRows(this.table)),
        html("div", { class: "rows", tabindex: 0 }, this.table),
      ),
    );
    document.addEventListener("clicker", this);
  }

  receive(data) {
    const content = JSON.stringify({ ...data, host: null });
    if (content === this.content) return;
    Object.assign(this, { content, data, picture: drawNetwork(data.diagram) });
    this.decorate();
    this.figure.replaceChildren(this.picture.element);
    this.show(data.opening, LAST_STAGE);
  }

  /** Add to the plain diagram a pulse and a cross for each edge, and a cover for the inputs. */
  decorate() {
    const { inputs, outputs, edges, width } = this.data.diagram;
    this.picture.edges.forEach((group, n) => {
      const [a, b] = [inputs[edges[n].from], outputs[edges[n].to]];
      const { x, y } = pointAlong(a, b, edges[n].along);
      // In true lengths, as librsvg and other readers of a saved figure ignore `pathLength`.
      group.style.setProperty("--length", `${Math.hypot(b.x - a.x, b.y - a.y)}px`);
      group.style.setProperty("--along", edges[n].along);
      group.firstChild.after(svg("path", { class: "pulse", d: `M${a.x} ${a.y}L${b.x} ${b.y}` }));
      group.append(svg("path", { class: "cross", d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` }));
    });
    const height = outputs[0].y - 40;
    this.picture.element.style.minWidth = `${width * 0.55}px`;
    this.picture.element.append(
      svg(
        "g",
        { class: "cover" },
        svg("rect", { width, height, rx: 12 }),
        svg("text", { x: width / 2, y: height / 2 - 14, class: "question" }, "?"),
        svg("text", { x: width / 2, y: height / 2 + 30 }, "How many causes? Wired to what?"),
      ),
    );
    const key = (mark, words) => html("span", {}, html("b", {}, mark), ` ${words}`);
    const keys = [key("1", "on"), key("0", "off"), key("━", "edge fired"), key("✕", "edge failed")];
    this.legend.replaceChildren(...keys, this.data.leaky ? key("1*", "lit by the leak") : "");
  }

  show(number, stage) {
    const { draws } = this.data;
    [this.draw, this.stage] = [(number + draws.length) % draws.length, stage];
    const draw = draws[this.draw];
    const mark = (group, digit, more = "") => {
      group.classList.toggle("on", digit === "1");
      group.querySelector(".mark").textContent = digit + more;
    };
    this.picture.inputs.forEach((group, i) => mark(group, draw.inputs[i]));
    this.picture.edges.forEach((group, n) => {
      group.dataset.state = EDGE_STATES[stage ? draw.edges[n] : 0];
    });
    this.picture.outputs.forEach((group, j) => {
      if (stage < LAST_STAGE) mark(group, "");
      else mark(group, draw.outputs[j], draw.leaks[j] === "1" && !this.isHidden ? "*" : "");
    });
    this.stages.forEach((button, n) => {
      button.ariaCurrent = n === stage ? "step" : null;
      button.disabled = Boolean(this.isHidden);
    });
    const words = this.isHidden ? draw.seen : draw.words[stage];
    this.words.replaceChildren(html("b", {}, `Draw ${this.draw + 1}. `), words);
    this.showTable(this.draw + (stage === LAST_STAGE));
  }

  showTable(done) {
    const first = Math.max(0, done - TABLE_ROWS);
    const nodes = this.data.diagram.outputs;
    const order = [...nodes.keys()].sort((a, b) => nodes[a].x - nodes[b].x);
    const names = order.map((j) => html("th", { scope: "col" }, nodes[j].name));
    const rows = this.data.draws.slice(first, done).map(({ outputs }, n) =>
      html(
        "tr",
        { class: first + n === this.draw ? "now" : null },
        html("th", { scope: "row" }, first + n + 1),
        order.map((j) => html("td", { class: outputs[j] === "1" ? "on" : null }, outputs[j])),
      ),
    );
    const head = html(
      "thead",
      {},
      html("tr", {}, html("td", {}, html("span", { hidden: "" }, "draw")), names),
    );
    this.table.replaceChildren(head, html("tbody", {}, rows));
  }

  async edgeStates() {
    const { diagram, draws } = this.data;
    const { inputs, outputs, edges } = draws[this.draw];
    const [head, ...rows] = await edgeRows(diagram);
    const states = diagram.edges.map(({ from, to }, n) => [
      Number(inputs[from]),
      EDGE_STATES[edges[n]],
      Number(outputs[to]),
    ]);
    return [
      [...head, "input_on", "edge", "output_on"],
      ...rows.map((row, n) => [...row, ...states[n]]),
    ];
  }

  /** One stage on or back. With the inputs hidden, only the last stage has anything to show. */
  step(by) {
    const stage = this.isHidden ? LAST_STAGE + by * STAGES.length : this.stage + by;
    const draw = this.draw + Math.floor(stage / STAGES.length);
    if (draw >= 0) this.show(draw, (stage + STAGES.length) % STAGES.length);
  }

  /** Go on by the clock: to the end of this draw, or for ever while playing. */
  goOn(delay = STAGE_MS[this.stage]) {
    clearTimeout(this.timer);
    if (!this.isPlaying && this.stage === LAST_STAGE) return;
    this.timer = setTimeout(() => {
      if (!this.root.isConnected) return;
      this.step(1);
      this.goOn();
    }, delay);
  }

  tellNext() {
    this.stopAt(this.draw + 1, this.isHidden || prefersStillness() ? LAST_STAGE : 0);
    this.goOn();
  }

  stopAt(draw, stage) {
    this.setPlaying(false);
    this.show(draw, stage);
  }

  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.play.textContent = isPlaying ? "Pause" : "Play";
    this.words.ariaLive = isPlaying ? "off" : "polite";
    if (isPlaying) this.goOn(0);
    else clearTimeout(this.timer);
  }

  setHidden(isHidden) {
    this.isHidden = isHidden;
    this.hide.ariaPressed = isHidden;
    this.root.classList.toggle("hidden-inputs", isHidden);
    this.show(this.draw, LAST_STAGE);
    if (!this.isPlaying) clearTimeout(this.timer);
  }

  /** The shell's clicker. Once the picture is scrolled away, its keys scroll the page again. */
  handleEvent(event) {
    if (!this.root.isConnected) return document.removeEventListener("clicker", this);
    if (this.figure.getBoundingClientRect().bottom < 0) return;
    event.preventDefault();
    this.setPlaying(false);
    this.step(event.detail);
  }
}

export default function ({ data, parentElement }) {
  const root = rootOf(parentElement);
  (root.story ??= new Story(root)).receive(data);
}
