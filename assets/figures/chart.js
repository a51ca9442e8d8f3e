// Panels side by side, under a legend whose entries hide and show their marks. Needs plot.js.

class Chart {
  constructor() {
    this.hidden = new Set();
    this.plots = [];
    this.legend = html("div", { class: "legend" });
    this.panels = html("div", { class: "panels" });
    this.element = html("div", { class: "chart" }, this.legend, this.panels);
  }

  show({ panels, height, alt, name }, dials, onPick = () => {}) {
    if (dials !== this.dials)
      dials.onMove((dial) => dials === this.dials && this.plots.forEach((p) => p.moved(dial)));
    this.dials = dials;
    if (panels.length !== this.plots.length) {
      this.plots = panels.map(() => new Plot());
      this.panels.replaceChildren(...this.plots.map((plot) => plot.element));
    }
    if (name !== this.name) {
      this.name = name;
      this.saver?.remove();
      this.saver = this.element.appendChild(saver(name, () => this.numbers()));
    }
    this.showLegend(panels.flatMap((panel) => shownMarks(panel, dials)));
    const shared = { height, alt, dials, onPick, hidden: this.hidden };
    this.plots.forEach((plot, n) => plot.show(panels[n], shared));
    return this.element;
  }

  showLegend(marks) {
    const looks = new Map(marks.filter((m) => m.look?.label).map(({ look }) => [look.label, look]));
    const listed = JSON.stringify([...looks]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.hidden.clear();
    const entries = [...looks.values()].map((look) => {
      const entry = legendKey(look, look.label);
      const onclick = () => {
        const wasHidden = this.hidden.delete(look.label);
        if (!wasHidden) this.hidden.add(look.label);
        entry.setAttribute("aria-checked", wasHidden);
        this.plots.forEach((plot) => plot.draw());
      };
      const onkeydown = (event) => {
        if (event.key !== " ") return;
        event.preventDefault();
        onclick();
      };
      const role = { role: "checkbox", "aria-checked": true, tabindex: 0 };
      return fill(entry, { ...role, onclick, onkeydown }, []);
    });
    this.legend.replaceChildren(...entries);
  }

  numbers() {
    const rows = this.plots.flatMap(({ panel }) =>
      shownMarks(panel, this.dials)
        .filter((mark) => mark.values)
        .flatMap(({ look, axes: [across, up], values: [xs, ys], details }) =>
          xs.map((x, n) => {
            const [low, high] = details[n]?.bounds ?? [];
            return [look.label, across, x, up || panel.title, ys[n], low, high];
          }),
        ),
    );
    return [["curve", "x_axis", "x", "y_axis", "y", "low", "high"], ...rows];
  }
}

/** A sample of a look, and what it stands for. */
function legendKey(look, ...words) {
  const y = look.filled ? 0 : 6;
  const ends = [0, 24].map((x) => [x, y]);
  const sample = [lineThrough(look, ends, 12), look.symbol && symbolAt(look, 12, 6)];
  const picture = svg("svg", { viewBox: "0 0 24 12", "aria-hidden": true }, sample);
  return html("span", { class: "key" }, picture, html("span", {}, words));
}
