// The Polynomials page: shows the frames of pages/ui/gaps/pair.py.

const PLOT_HEIGHT = 196;
const PICTURE_KEY = "Letters are blocks; a grey input has no match in yours; shaded outputs are Y.";
const CROWD = 20; // lines

function outputPicker({ outputs }, dials) {
  const picked = new Set(outputs.filter((each) => each.picked).map((each) => each.number));
  const button = ({ name, number }) => {
    const onclick = ({ currentTarget }) => {
      if (!picked.has(number)) picked.add(number);
      else if (picked.size > 1) picked.delete(number);
      currentTarget.setAttribute("aria-pressed", picked.has(number));
      dials.report({ subset: [...picked] });
    };
    return html("button", { "aria-pressed": String(picked.has(number)), onclick }, name);
  };
  const group = { class: "row picker", role: "group", "aria-label": "Outputs in Y" };
  return html("div", group, "Pick the outputs in Y:", outputs.map(button));
}

function verdictCard(data, dials) {
  const frame = (name) => (_, alpha) => data.atAlpha[alpha][name];
  return html(
    "section",
    { class: "card verdict" },
    html("h4", { class: "figure", "data-readout": "verdict" }, data.verdict.title),
    html("p", { class: "muted small" }, withSubscripts(data.verdict.text)),
    html("p", { class: "spacer muted small" }, PICTURE_KEY),
    html(
      "p",
      {},
      "Pair gap at this p: ",
      live(dials, "strong", { "data-readout": "gap" }, (p) => data.atP[p].text),
      live(dials, "span", {}, (p) => ` ${data.atP[p].widest}. `),
      goodBadge(dials, data.atP),
    ),
    html(
      "p",
      {},
      legendKey("good", "α-good: "),
      live(dials, "strong", { "data-readout": "ends" }, frame("ends")),
      ", measure ",
      live(dials, "strong", { "data-readout": "measure" }, frame("measure")),
    ),
    outputPicker(data, dials),
  );
}

function chartSection(title, legend, ...parts) {
  const heading = html("h4", { class: "title" }, title);
  const keys = html("p", { class: "row small legend" }, legend);
  return html("section", { class: "chart" }, heading, keys, parts);
}

function qChart(data, dials, biases) {
  const label = "The chance that all of Y is 0 in each network, against p";
  const plot = new Plot(dials, {
    width: 500,
    height: PLOT_HEIGHT,
    axis: data.axes.q,
    title: "Pr[all of Y is 0]",
    label,
  });
  const looks = ["ours", "theirs"];
  looks.forEach((look, n) => plot.line(biases, data.q[n], look));
  plot.showCursor(looks.map((look, n) => [look, data.q[n]]));
  const value = (n) => live(dials, "strong", {}, (p) => data.atP[p].q[n]);
  return chartSection(
    withSubscripts(`Q_Y(p) = Pr[all of Y is 0], for Y = ${data.subset}`),
    [legendKey("ours", "yours ", value(0)), legendKey("theirs", "the rival ", value(1))],
    plot.element,
    dials.control("p_off"),
    saver("polynomials", () =>
      rowsByBias(biases, [
        ["yours", data.q[0]],
        ["rival", data.q[1]],
      ]),
    ),
  );
}

function differenceChart(data, dials, biases, link) {
  const { zoom = "×1" } = link.choices;
  const label = "The difference between the two networks for each subset, against p";
  const size = { width: 712, height: PLOT_HEIGHT };
  const plot = new Plot(dials, {
    ...size,
    axis: data.axes.difference[zoom],
    title: "Difference",
    label,
  });
  const gaps = data.atP.map((frame) => frame.gap);
  const columns = [
    ["pair_gap", gaps],
    [`this Y: ${data.subset}`, data.chosen],
    ...data.others.map(({ name, line }) => [name, line]),
  ];
  plot.shadeGood(data.atAlpha);
  for (const { name, line } of data.others) {
    const look = data.others.length > CROWD ? "other crowded" : "other";
    plot.line(biases, line, look).append(svg("title", {}, name));
  }
  plot.line(biases, gaps, "pair");
  plot.line(biases, data.chosen, "chosen");
  plot.showAlpha(true);
  plot.markBad(data.bad, plot.y(0));
  plot.showCursor([
    ["pair", gaps],
    ["chosen", data.chosen],
  ]);
  return chartSection(
    "Yours minus the rival's: p is α-good where some line leaves the ±α band",
    [
      legendKey(
        "chosen",
        "this Y ",
        live(dials, "strong", {}, (p) => data.atP[p].chosen),
      ),
      legendKey("other", "every subset that differs"),
      legendKey("pair", "pair gap: the largest in size"),
      data.bad.length > 0 && html("span", {}, html("span", { class: "no" }, "✕ "), "bad bias"),
      html("span", { class: "spacer" }),
      html(
        "span",
        { class: "row zoom screen-only", role: "group", "aria-label": "Magnify the differences" },
        Object.keys(data.axes.difference).map((name) => choice(link, "zoom", name, zoom, name)),
      ),
    ],
    plot.element,
    dials.control("band"),
    saver("differences", () => rowsByBias(biases, columns)),
  );
}

function buildPair(data, dials, link) {
  const biases = data.dials.p_off.map((stop) => stop.value);
  return html(
    "div",
    { class: "gaps two-networks" },
    html(
      "section",
      { class: "card sides" },
      pairOfPictures(data, ["ours", "theirs"]),
      saver("two networks", () => edgeRowsOfEach(data.pictures, data.titles)),
    ),
    verdictCard(data, dials),
    qChart(data, dials, biases),
    differenceChart(data, dials, biases, link),
  );
}

export default function (context) {
  mountWithDials(context, buildPair);
}
