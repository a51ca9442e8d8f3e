// p and α as positions among the stops that Python sent. They move here and are then reported.

const REPORT_DELAY_MS = 120;
const DIAL_LABELS = { p_off: "p = Pr[input is off]", band: "α = least gap wanted" };

class Dials {
  constructor(stops, position, link) {
    Object.assign(this, { stops, position: { ...position }, link, watchers: [] });
  }

  stop(name) {
    return this.stops[name][this.position[name]];
  }

  values() {
    return { p_off: this.stop("p_off").value, band: this.stop("band").value };
  }

  /** Calls show(index of p, index of α) now and after every move. */
  watch(show) {
    this.watchers.push(show);
    show(this.position.p_off, this.position.band);
  }

  move(position) {
    Object.assign(this.position, position);
    for (const show of this.watchers) show(this.position.p_off, this.position.band);
  }

  /** Moves to the stop that lies nearest, where `distance` measures pixels. */
  moveNear(name, distance) {
    const cost = this.stops[name].map((stop) => distance(stop.value) - (stop.sticky ? 4 : 0));
    this.move({ [name]: cost.indexOf(Math.min(...cost)) });
  }

  jumpTo(p) {
    this.move({ p_off: this.stops.p_off.findIndex((stop) => stop.value === p) });
    this.report();
  }

  /** Tells Python the position and these other changes, along with any that are still waiting. */
  report(changes = {}) {
    const { link } = this;
    link.stamp = Date.now();
    link.waiting = { ...link.waiting, ...this.values(), ...changes, stamp: link.stamp };
    clearTimeout(link.timer);
    link.timer = setTimeout(() => {
      link.setStateValue("moved", link.waiting);
      link.waiting = {};
    }, REPORT_DELAY_MS);
  }

  ask(request) {
    clearTimeout(this.link.timer);
    this.link.stamp = 0; // no move is on its way any more
    this.link.setTriggerValue("asked", { ...this.values(), ...request });
  }

  /** While the pointer is down on the element, news from Python must not rebuild it. */
  holdWhilePressed(element) {
    element.addEventListener("pointerdown", () => {
      this.link.held = true;
      const released = new AbortController();
      const release = () => {
        released.abort();
        this.link.held = false;
        this.report();
      };
      for (const type of ["pointerup", "pointercancel"]) {
        addEventListener(type, release, { signal: released.signal });
      }
    });
  }

  /** A slider, and a box that takes an exact value such as 1/9. */
  control(name) {
    const label = DIAL_LABELS[name];
    const slider = html("input", {
      type: "range",
      max: this.stops[name].length - 1,
      "aria-label": label,
      oninput: () => this.move({ [name]: slider.valueAsNumber }),
      onchange: () => this.report(),
    });
    const finishTyping = () => {
      if (!this.link.isTyping) return;
      this.link.isTyping = false;
      this.report({ [name]: box.value });
    };
    const box = html("input", {
      type: "text",
      "aria-label": `Exact value of ${label}`,
      oninput: () => (this.link.isTyping = true),
      onchange: finishTyping,
      onblur: finishTyping,
      onkeydown: (event) => event.stopPropagation(),
    });
    this.holdWhilePressed(slider);
    this.watch(() => {
      slider.value = this.position[name];
      box.value = this.stop(name).text;
      slider.setAttribute("aria-valuetext", box.value);
    });
    return html("div", { class: "dial screen-only" }, html("span", {}, label), slider, box);
  }
}

/** Builds the view when the frames are new, and otherwise only moves it. */
function mountWithDials({ data, parentElement, setStateValue, setTriggerValue }, build) {
  const root = rootOf(parentElement);
  const link = (root.link ??= { stamp: 0, choices: {} });
  Object.assign(link, { setStateValue, setTriggerValue });
  // The answer to a later move is on its way, or will be.
  if (link.held || link.isTyping || data.stamp < link.stamp) return;
  if (link.id === data.id) return link.dials.move(data.position);
  link.id = data.id;
  link.rebuild = (position = link.dials.position) => {
    const controls = () => [...root.querySelectorAll("button, input, select")];
    const focused = controls().indexOf(root.getRootNode().activeElement);
    link.dials = new Dials(data.dials, position, link);
    root.replaceChildren(build(data, link.dials, link));
    controls()[focused]?.focus({ preventScroll: true });
  };
  link.rebuild(data.position);
}

/** A button for a choice of view, which stays in the browser. */
function choice(link, name, value, chosen, ...label) {
  const onclick = () => {
    link.choices[name] = value;
    link.rebuild();
  };
  return html("button", { "aria-pressed": String(value === chosen), onclick }, label);
}

/** An element whose text is read(index of p, index of α). */
function live(dials, tag, attributes, read) {
  const element = html(tag, attributes);
  dials.watch((p, alpha) => (element.textContent = read(p, alpha)));
  return element;
}

/** Says whether the gap at this p reaches α. */
function goodBadge(dials, atP) {
  const badge = html("strong", { "data-readout": "good" });
  dials.watch((p, alpha) => {
    const good = alpha < atP[p].goodBelow;
    badge.textContent = good ? "✓ α-good" : "✕ not α-good";
    badge.className = good ? "yes" : "no";
  });
  return badge;
}
