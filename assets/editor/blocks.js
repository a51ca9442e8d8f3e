// The blocks with their names. Choosing one plays Lemma 3.1, one output at a time.

const NARROWING_MS = 1100;

class Blocks {
  label = "Blocks";
  title = "Blocks and their short names";

  constructor(spotlight) {
    this.spotlight = spotlight;
    this.list = html("div", { class: "row list" });
    this.steps = html("div", { class: "steps", "aria-live": "polite" });
    const title = html("h2", { class: "title" }, this.title);
    this.element = html("section", { class: "card blocks" }, title, this.list, this.steps);
  }

  show({ blocks, blockMeaning }) {
    this.meaning = blockMeaning;
    const content = JSON.stringify(blocks);
    if (content === this.content) return;
    this.content = content;
    this.blocks = blocks;
    this.buttons = blocks.map((block) =>
      html(
        "button",
        { onclick: () => this.choose(block === this.chosen ? null : block) },
        chip(block),
        html("span", {}, html("b", {}, block.members), html("small", {}, block.name)),
      ),
    );
    const none = html("span", { class: "muted" }, "Draw an edge, and the first block appears.");
    this.list.replaceChildren(...(blocks.length ? this.buttons : [none]));
    this.choose(null);
  }

  choose(block) {
    this.chosen = block;
    this.buttons?.forEach((button, n) => (button.ariaExpanded = this.blocks[n] === block));
    if (block) {
      this.lines = block.steps.map(({ words }, n) =>
        html("button", { onclick: () => this.narrow(n, false) }, `${n + 1}. ${words}`),
      );
      this.steps.replaceChildren(...this.lines);
      return this.narrow(prefersStillness() ? block.steps.length - 1 : 0, true);
    }
    clearTimeout(this.timer);
    this.spotlight(null);
    const invitation = html("b", {}, "Click a block to watch its name narrow the inputs down.");
    this.steps.replaceChildren(html("p", { class: "muted" }, this.meaning, " ", invitation));
  }

  narrow(now, goesOn) {
    const { steps } = this.chosen;
    clearTimeout(this.timer);
    this.lines.forEach((line, n) => (line.ariaCurrent = n === now ? "step" : null));
    this.spotlight(steps[now]);
    if (goesOn && now + 1 < steps.length) {
      this.timer = setTimeout(() => this.narrow(now + 1, true), NARROWING_MS);
    }
  }
}
