// The save control of the Plotly chart beside it. The chart's `meta` holds its numbers.

function paperAxis(axis) {
  const lines = { gridcolor: "#e4e6ec", zerolinecolor: "#c5c9d6" };
  return { ...axis, ...lines };
}

/** Plotly draws the chart again without Streamlit's theme, which may be dark. */
async function chartOnWhite({ data, layout, clientWidth: width, clientHeight: height }) {
  const onWhite = {
    ...layout,
    template: {},
    font: { family: PICTURE_FONT, color: "#1b2030", size: 13 },
    paper_bgcolor: "white",
    plot_bgcolor: "white",
    xaxis: paperAxis(layout.xaxis),
    yaxis: paperAxis(layout.yaxis),
  };
  const options = { format: "svg", width, height, imageDataOnly: true };
  const text = await Plotly.toImage({ data, layout: onWhite }, options);
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

export default function ({ data, parentElement }) {
  const root = rootOf(parentElement);
  const chart = () => document.querySelector(`.st-key-${data.key} .js-plotly-plot`);
  const picture = async (figure) =>
    pictureOf(figure, html("div", {}, await chartOnWhite(chart()), savedCaption(root.alt)));
  const name = data.key.replaceAll("_", " ");
  root.alt = data.alt;
  if (root.firstChild) return;
  root.append(
    html(
      "div",
      {},
      saver(name, () => chart().layout.meta, picture),
    ),
  );
}
