// The control that saves a figure as SVG or PNG, and its numbers as CSV. Needs svg.js.

const PNG_SCALE = 3;
const MOST_PNG_PIXELS = 8000; // along a side; a browser gives no image of a much larger canvas
const SAVE_ICON = "M8 2v8M4.500 7 8 10.500 11.500 7M3 13.500h10";

/**
 * Goes inside the figure, and sits in its corner. `name` names the control and the files.
 * `numbers()` gives rows of cells, the head first. `picture(figure)` gives the SVG to save.
 */
function saver(name, numbers, picture = pictureOf) {
  const drawn = async () => {
    const element = await picture(control.parentElement);
    element.prepend(svg("title", {}, name));
    return element;
  };
  const files = {
    SVG: async () => svgFile(await drawn()),
    PNG: async () => pngFile(await drawn()),
    CSV: async () => csvFile(await numbers()),
  };
  const choices = Object.entries(files).map(([kind, make]) => {
    const onclick = async () => {
      show(false);
      opener.focus();
      download(await make(), `${name.match(/[\p{L}\d]+/gu).join("-")}.${kind}`.toLowerCase());
    };
    const title = kind === "CSV" ? "The numbers behind it" : "The picture, on white";
    return html("button", { title, onclick }, kind);
  });
  const menu = html("span", { class: "kinds" }, choices);
  const opener = html(
    "button",
    {
      "aria-label": `Save figure: ${name}`,
      title: "Save this figure, or its numbers",
      onclick: () => {
        opener.focus(); // Safari does not, and the menu closes when the focus leaves
        show(menu.hidden);
      },
    },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: SAVE_ICON })),
  );
  const listeners = {
    onmousedown: (event) => event.preventDefault(),
    onfocusout: ({ relatedTarget }) => control.contains(relatedTarget) || show(false),
    onkeydown: (event) => {
      if (event.key !== "Escape" || menu.hidden) return;
      event.stopPropagation();
      show(false);
      opener.focus();
    },
  };
  const control = html("div", { class: "saver screen-only", ...listeners }, opener, menu);
  function show(isOpen) {
    menu.hidden = !isOpen;
    opener.ariaExpanded = isOpen;
  }
  show(false);
  return control;
}

/** A table's cells as rows. Heads stay text, and the rest become numbers where they are such. */
function tableRows(table) {
  const value = ({ textContent: text, tagName }) =>
    tagName === "TD" && /^-?[\d.]+$/.test(text) ? Number(text) : text;
  return [...table.rows].map(({ cells }) => [...cells].map(value));
}

/** Words that a saved figure needs, and that stand outside it on the page. */
function savedCaption(text) {
  return text && html("p", { class: "saved-caption muted" }, text);
}

function svgFile(picture) {
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function pngFile(picture) {
  const href = URL.createObjectURL(svgFile(picture));
  const image = await loadedImage(href).finally(() => URL.revokeObjectURL(href));
  const scale = Math.min(PNG_SCALE, MOST_PNG_PIXELS / Math.max(image.width, image.height));
  return painted(image, scale).canvas.convertToBlob();
}

async function loadedImage(src) {
  const image = html("img", { src });
  await image.decode();
  return image;
}

function painted(image, scale) {
  const [width, height] = [image.width * scale, image.height * scale];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** Text that a spreadsheet would run as a formula gets an apostrophe, as in a table of draws. */
function csvFile(rows) {
  const cell = (value) =>
    typeof value === "string"
      ? `"${value.replace(/^(?='*[=+\-@])/, "'").replaceAll('"', '""')}"`
      : (value ?? "");
  return new Blob(
    rows.map((row) => `${row.map(cell).join(",")}\n`),
    { type: "text/csv" },
  );
}

function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
