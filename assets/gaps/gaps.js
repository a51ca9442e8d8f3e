// Shows the tabs of views/gaps/frames.py. On a page of the app, `live` names the dials that the
// scenario holds, and `offer` is a button for work that is done only on request.

const MOST_JUMPS = 4;

class GapsView {
  /** The values of the dials that only this view holds. */
  own = {};

  constructor(root) {
    this.root = root;
    root.addEventListener("pointerdown", ({ target }) => {
      if (!target.closest(".plot, [type=range]")) return;
      this.isHeld = true;
      const released = new AbortController();
      const release = () => {
        released.abort();
        this.isHeld = false;
        if (this.hasMissed) this.report();
      };
      for (const type of ["pointerup", "pointercancel"])
        addEventListener(type, release, { signal: released.signal });
    });
  }

  show(data, host) {
    this.host = host;
    // New frames would take the control from under the hand, so they are asked for again later.
    this.hasMissed = this.isHeld || this.isTyping;
    if (this.hasMissed) return;
    this.data = data;
    const isFrame = (key, value) => (["start", "host"].includes(key) ? undefined : value);
    const frames = JSON.stringify(data, isFrame);
    if (frames !== this.frames) this.build();
    this.frames = frames;
    this.isFollowing = true;
    for (const { name, start } of this.allDials())
      if (data.live?.includes(name)) this.dials.move(name, start);
    this.isFollowing = false;
    for (const box of this.root.querySelectorAll("[data-dial]"))
      box.value = this.dials.text(box.dataset.dial);
  }

  allDials() {
    return this.data.tabs.flatMap(({ chart }) => chart?.dials ?? []);
  }

  position() {
    const held = (this.data.live ?? []).filter((name) => name in this.dials.place);
    return Object.fromEntries(held.map((name) => [name, this.dials.value(name)]));
  }

  report() {
    if (this.data.live) this.host.setStateValue("moved", this.position());
  }

  build() {
    const dials = (this.dials = new Dials(this.allDials()));
    for (const [name, value] of Object.entries(this.own)) {
      const place = dials.dials[name]?.values.indexOf(value) ?? -1;
      if (place >= 0) dials.move(name, place);
    }
    dials.onMove((name) => {
      if (!this.data.live?.includes(name)) this.own[name] = dials.value(name);
      else if (!this.isFollowing) this.report();
    });
    this.lasting = dials.watchers.length;
    this.layOut();
  }

  layOut() {
    const { data, dials, root } = this;
    const controls = () => [...root.querySelectorAll("button, input")];
    const focused = controls().indexOf(root.getRootNode().activeElement);
    const tab = data.tabs.find(({ name }) => name === this.tabName) ?? data.tabs[0];
    const act = (name) => data.live && ((value) => this.host.setTriggerValue(name, value));
    const open = (page, { asks, roots }) => {
      const p_off = roots?.includes(this.pickedBias) ? this.pickedBias : asks.p_off;
      act("opened")({ ...asks, ...(p_off && { p_off }), page });
    };
    const { title, text } = data.pair?.verdict ?? {};
    dials.watchers.length = this.lasting;
    const parts = [
      title && html("p", { class: "verdict" }, html("strong", {}, title), " ", text),
      data.pair && factorCard(data.pair, act("picked")),
      this.chartSection(tab),
      tab.cases && caseCard(tab.cases, dials, data.live && open),
    ];
    const look = data.pair ? "two-networks" : tab.cases && tab.chart ? "biases" : "narrow";
    root.querySelector(".gaps")?.remove();
    root.append(html("div", { class: `gaps ${look}` }, parts));
    controls()[focused]?.focus({ preventScroll: true });
  }

  choose(tabName) {
    this.tabName = tabName;
    this.layOut();
  }

  chartSection({ name, note, chart, jumps }) {
    const { data, dials } = this;
    const choice = (tab) => {
      const state = { "aria-pressed": String(tab.name === name) };
      return html("button", { ...state, onclick: () => this.choose(tab.name) }, tab.name);
    };
    const onPick = ({ tab, dial, place, p }) => {
      this.pickedBias = p;
      dials.move(dial, place);
      this.choose(tab);
    };
    const onclick = () => this.host.setTriggerValue("asked", null);
    const links = jumps.map((jump) => this.jumps(...jump));
    return html(
      "section",
      { class: "tab" },
      html(
        "div",
        { class: "row screen-only" },
        data.tabs.length > 1 && data.tabs.map(choice),
        html("span", { class: "spacer" }),
        data.offer?.tabs.includes(name) && html("button", { onclick }, data.offer.label),
      ),
      note && html("p", { class: chart ? "muted small" : "note", role: "note" }, note),
      chart && [
        new Chart().show(chart, dials, onPick),
        dials.element(chart, (name) => this.typedBox(name)),
        html("p", { class: "row jumps screen-only" }, links),
      ],
    );
  }

  jumps(heading, biases) {
    const jump = (p) => {
      const { values, texts } = this.dials.dials.p_off;
      const onclick = () => this.dials.move("p_off", values.indexOf(p));
      return html("button", { class: "link", onclick }, texts[values.indexOf(p)]);
    };
    const more = biases.length > MOST_JUMPS && `… (${biases.length} in all)`;
    const links = biases.slice(0, MOST_JUMPS).map(jump);
    return links.length > 0 && html("span", { class: "row" }, heading, links, more);
  }

  /** Takes an exact value such as 1/9, which Python must read. */
  typedBox(name) {
    if (!this.data.live?.includes(name)) return undefined;
    const finish = ({ target }) => {
      if (!this.isTyping) return;
      this.isTyping = false;
      this.host.setTriggerValue("moved", { [name]: target.value });
    };
    return html("input", {
      type: "text",
      "data-dial": name,
      "aria-label": `Exact value of ${this.dials.dials[name].label}`,
      oninput: () => (this.isTyping = true),
      onchange: finish,
      onblur: finish,
      onkeydown: (event) => event.stopPropagation(),
    });
  }
}

export default function ({ data, parentElement, ...host }) {
  const root = rootOf(parentElement);
  (root.view ??= new GapsView(root)).show(data, host);
}
