// The figures in view, and their files.

const SCREEN_TYPE = 13; // pixels: the size of a figure's labels on the page
const PIXELS_A_MM = 96 / 25.4;
const PIXELS_A_POINT = 96 / 72;
const PAPERS = {
  "As on screen": null,
  "Column (85 mm, 8 pt)": { mm: 85, points: 8 },
  "Slide (339 mm, 18 pt)": { mm: 339, points: 18 },
};
const PNG_SCALE = 3.125; // 300 dots an inch
const MOST_PNG_PIXELS = 8000; // along a side; a browser gives no image of a much larger canvas

/** Each has a `name`, `numbers()`, and `picture(width)`, which lays it out anew at that width. */
function figuresIn(scope) {
  return [...scope.querySelectorAll("*")].flatMap((element) => {
    if (element.shadowRoot) return figuresIn(element.shadowRoot);
    if (element.matches(".js-plotly-plot") && element.layout?.meta) return plotlyFigure(element);
    return element.matches(".saver") && element.parentElement.checkVisibility()
      ? markedFigure(element)
      : [];
  });
}

function markedFigure(mark) {
  const figure = mark.parentElement;
  const picture = async (width) => {
    const { cssText } = figure.style;
    try {
      if (width) {
        Object.assign(figure.style, { width: `${width}px`, maxWidth: "none", flex: "none" });
        // A figure hears of its new size after one frame, and has drawn itself after another.
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      }
      return await mark.picture(figure);
    } finally {
      figure.style.cssText = cssText;
    }
  };
  return { name: mark.dataset.figure, numbers: mark.numbers, picture };
}

/** Plotly draws the chart again without Streamlit's theme, which may be dark. */
function plotlyFigure({ data, layout, clientWidth, clientHeight }) {
  const lines = { gridcolor: "#e4e6ec", zerolinecolor: "#c5c9d6" };
  const onWhite = {
    ...layout,
    template: {},
    font: { family: PICTURE_FONT, color: "#1b2030", size: SCREEN_TYPE },
    paper_bgcolor: "white",
    plot_bgcolor: "white",
    xaxis: { ...layout.xaxis, ...lines },
    yaxis: { ...layout.yaxis, ...lines },
  };
  const picture = async (width = clientWidth) => {
    const height = Math.min(clientHeight, width);
    const options = { format: "svg", width, height, imageDataOnly: true };
    const text = await window.Plotly.toImage({ data, layout: onWhite }, options);
    return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  };
  return { name: layout.meta.name, numbers: () => layout.meta.rows, picture };
}

/** The figure is laid out so wide that, scaled to the paper, its labels have the paper's size. */
async function svgText(figure, paper) {
  const paperWidth = paper && paper.mm * PIXELS_A_MM;
  const laidOut = paper && (paperWidth * SCREEN_TYPE) / (paper.points * PIXELS_A_POINT);
  const picture = await figure.picture(paper ? laidOut - 2 * PICTURE_MARGIN : undefined);
  picture.prepend(svg("title", {}, figure.name));
  if (paper) {
    const { x, y, width, height } = picture.viewBox.baseVal;
    const room = Math.max(width, laidOut);
    const box = { x: x - (room - width) / 2, y, width: room, height };
    picture.prepend(svg("rect", { ...box, fill: "white" }));
    const size = { width: `${paper.mm}mm`, height: `${((paper.mm * height) / room).toFixed(2)}mm` };
    fill(picture, { ...size, viewBox: Object.values(box).join(" ") }, []);
  }
  return new XMLSerializer().serializeToString(picture);
}

function svgFile(text) {
  return new Blob([text], { type: "image/svg+xml" });
}

async function pngFile(text) {
  const href = URL.createObjectURL(svgFile(text));
  const image = await loadedImage(href).finally(() => URL.revokeObjectURL(href));
  const scale = Math.min(PNG_SCALE, MOST_PNG_PIXELS / Math.max(image.width, image.height));
  return painted(image, scale).canvas.convertToBlob();
}

/** The byte order mark makes Excel read accents, and the apostrophe keeps it from running text. */
function csvFile(rows) {
  const cell = (value) =>
    typeof value === "string"
      ? `"${value.replace(/^(?='*[=+\-@])/, "'").replaceAll('"', '""')}"`
      : (value ?? "");
  const lines = rows.map((row) => `${row.map(cell).join(",")}\n`);
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}
