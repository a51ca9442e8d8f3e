// What a view tells the page's one Save control (menu.js) about its figures. Needs svg.js.

/**
 * Goes unseen inside a figure. `name` is the figure's name in the menu and in its files.
 * `numbers()` gives rows of cells, the head first. `picture(figure)` gives the SVG to save.
 */
function saver(name, numbers, picture = pictureOf) {
  const mark = html("span", { class: "saver screen-only", hidden: "", "data-figure": name });
  return Object.assign(mark, { numbers, picture });
}

/** A table's cells as rows. Heads stay text, and the rest become numbers where they are such. */
function tableRows(table) {
  const value = ({ textContent: text, tagName }) =>
    tagName === "TD" && /^-?[\d.]+$/.test(text) ? Number(text) : text;
  return [...table.rows].map(({ cells }) => [...cells].map(value));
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

function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
