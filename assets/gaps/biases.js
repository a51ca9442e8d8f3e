// The Good biases page: shows the frames of pages/ui/gaps/biases.py.

function gapPlot(data, gap, scale, dials) {
  const label = `The class gap and the network gap against p, on a ${scale} axis`;
  const plot = new Plot(dials, {
    width: 780,
    height: 324,
    axis: data.axes[scale],
    title: "Gap",
    label,
  });
  const drawn = data.gaps.filter((each) => each.line);
  if (gap.line) plot.shadeGood(gap.atAlpha);
  for (const each of drawn) plot.line(...each.line, `${each.kind}${each === gap ? "" : " behind"}`);
  for (const [p, bound] of data.bound) {
    const place = `translate(${plot.x(p)} ${plot.yInside(bound)})`;
    plot.inside.append(svg("path", { class: "bound", d: "M-5-8h10L0 0z", transform: place }));
  }
  plot.showAlpha();
  if (gap.line) {
    plot.markBad(gap.bad, plot.bottom);
    const top = { class: "halo", x: plot.x(gap.best.p), y: plot.yInside(gap.best.gap) - 1 };
    plot.element.append(svg("text", top, "★"));
  }
  plot.showCursor(drawn.map((each) => [each.kind, each.atP.map((frame) => frame.gap)]));
  return plot.element;
}

function gapRows({ gaps, bound }) {
  const curves = gaps.filter((each) => each.line);
  const rows = curves.flatMap(({ name, line: [biases, values] }) =>
    biases.map((p, n) => [name, p, values[n]]),
  );
  return [["curve", "p_off", "gap"], ...rows, ...bound.map((point) => ["Upper bound", ...point])];
}

function noteOn(gap, data, dials) {
  const offer = html(
    "button",
    { class: "primary", onclick: () => dials.ask({ page: "bound" }) },
    "Show a bound from the learner's own candidates",
  );
  const bound =
    "▼ An upper bound, not a gap: how close the wrong candidates come in the learner's own " +
    "SEQs on your network. Both gaps lie at or below it.";
  return html(
    "div",
    { class: "note", role: "status" },
    html("p", {}, gap.note),
    gap.refused && (data.bound.length ? html("p", {}, bound) : offer),
  );
}

function goodBiases(gap, dials) {
  const jump = (p, text) => html("button", { class: "link", onclick: () => dials.jumpTo(p) }, text);
  const frame = (name) => (_, alpha) => gap.atAlpha[alpha][name];
  const bad = gap.bad.slice(0, 4).map(({ p, text }) => jump(p, text));
  return html(
    "div",
    { class: "facts" },
    html(
      "p",
      {},
      legendKey("good", `α-good, where the ${gap.kind} gap is α or more: `),
      live(dials, "strong", { "data-readout": "ends" }, frame("ends")),
      ", measure ",
      live(dials, "strong", { "data-readout": "measure" }, frame("measure")),
    ),
    html(
      "p",
      { class: "row" },
      html("span", { class: "no" }, "✕"),
      "Bad biases, where it is 0:",
      bad.length ? bad : "none inside 0 to 1",
      gap.bad.length > bad.length && `… (${gap.bad.length} in all)`,
      html("span", { class: "spacer" }),
      "★ Best p:",
      jump(gap.best.p, gap.best.text),
      `with a gap of ${gap.peak}`,
    ),
  );
}

function closestPair(gap, dials) {
  const pictures = html("div", { class: "sides" });
  const isWide = (picture) => picture.width > 270;
  let shown = null;
  dials.watch((p) => {
    if (shown === gap.atP[p].case) return;
    shown = gap.atP[p].case;
    pictures.classList.toggle("stacked", gap.cases[shown].pictures.some(isWide));
    pictures.replaceChildren(...pairOfPictures(gap.cases[shown]));
  });
  const open = (page) => () => dials.ask({ page, kind: gap.kind });
  return html(
    "section",
    { class: "card closest" },
    live(
      dials,
      "h4",
      { class: "title" },
      () => `The closest pair at p = ${dials.stop("p_off").text}`,
    ),
    html(
      "p",
      { class: "row" },
      gap.name,
      live(dials, "strong", { class: "figure", "data-readout": "gap" }, (p) => gap.atP[p].text),
      goodBadge(dials, gap.atP),
    ),
    pictures,
    live(dials, "p", { class: "why", "data-readout": "why" }, (p) => gap.atP[p].why),
    live(dials, "p", { class: "muted small" }, (p) => gap.cases[gap.atP[p].case].legend),
    html(
      "div",
      { class: "row screen-only" },
      html("button", { class: "primary", onclick: open("learn") }, "Run the learner on this case"),
      html("button", { onclick: open("polynomials") }, "See their polynomials"),
    ),
    saver("closest pair", () => edgeRowsOfEach(gap.cases[shown].pictures, gap.cases[shown].titles)),
  );
}

function theorems(gap, dials, link) {
  const card = (title, ...body) =>
    html("section", { class: "card" }, html("h4", { class: "title" }, title), body);
  const frame = (name) => (_, alpha) => gap.atAlpha[alpha][name];
  const delta = link.choices.delta ?? 2;
  const onchange = (event) => {
    link.choices.delta = event.target.selectedIndex;
    link.rebuild();
  };
  const options = gap.largest.map((each, n) =>
    html("option", { selected: n === delta ? "" : null }, each.delta),
  );
  const largest = gap.largest[delta];
  const use = () => dials.report({ band: largest.alpha });
  return html(
    "div",
    { class: "theorems" },
    card(
      "Theorem 4.2: for small α, few biases are not good",
      html(
        "p",
        {},
        "Here their measure is ",
        live(dials, "strong", {}, frame("rest")),
        ". The paper's bound is ",
        live(dials, "strong", { "data-readout": "bound" }, frame("bound")),
        live(dials, "span", {}, (_, alpha) =>
          gap.atAlpha[alpha].empty ? ": above 1, so it says nothing at this α." : ".",
        ),
      ),
      html("p", { class: "muted small" }, gap.theorem),
    ),
    card(
      "Theorem 4.3: some α makes most biases good",
      html(
        "p",
        {},
        "All but a share δ = ",
        html("select", { "aria-label": "δ, the share of biases that may fail", onchange }, options),
        " of biases are good for α up to ",
        html("strong", { "data-readout": "largest" }, largest.text),
        ". ",
        largest.alpha > 0 && html("button", { class: "link", onclick: use }, "Use this α"),
      ),
      html(
        "p",
        { class: "muted small" },
        "The paper gives no formula; this is read off the curve.",
      ),
    ),
    card(
      "Hoeffding: what this p costs",
      html(
        "p",
        {},
        "The threshold oracle asks for ",
        live(dials, "strong", { "data-readout": "rows" }, (p) => gap.atP[p].rows),
        ".",
      ),
      html("p", { class: "muted small" }, gap.hoeffding),
    ),
  );
}

function buildBiases(data, dials, link) {
  const { kind = "class", scale = "Log" } = link.choices;
  const gap = data.gaps.find((each) => each.kind === kind);
  const hasPlot = data.bound.length > 0 || data.gaps.some((each) => each.line);
  const chart = html(
    "section",
    { class: "chart" },
    html(
      "div",
      { class: "row choices" },
      data.gaps.map((each) =>
        choice(link, "kind", each.kind, kind, legendKey(each.kind, each.name)),
      ),
      hasPlot &&
        html(
          "div",
          { class: "row spacer screen-only" },
          html(
            "span",
            { class: "spacer muted hint" },
            "Click or drag to choose p; drag the α line.",
          ),
          Object.keys(data.axes).map((name) => choice(link, "scale", name, scale, name)),
        ),
    ),
    html("p", { class: "muted small" }, gap.meaning),
    gap.cases && gap.note && noteOn(gap, data, dials),
    hasPlot && [
      gapPlot(data, gap, scale, dials),
      html("div", { class: "dials" }, dials.control("p_off"), dials.control("band")),
      saver("gaps", () => gapRows(data)),
    ],
    gap.line && goodBiases(gap, dials),
  );
  return html(
    "div",
    { class: `gaps biases${hasPlot ? "" : " no-plot"}` },
    chart,
    gap.cases ? closestPair(gap, dials) : noteOn(gap, data, dials),
    gap.line && theorems(gap, dials, link),
  );
}

export default function (context) {
  mountWithDials(context, buildBiases);
}
