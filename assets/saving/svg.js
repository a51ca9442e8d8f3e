// A figure as it is laid out on the page, HTML and SVG alike, as one SVG that needs nothing else.

const PICTURE_MARGIN = 10;
const PICTURE_FONT = '"Source Sans 3", "Source Sans Pro", Helvetica, Arial, sans-serif';
const SHAPE_STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"],
  ...["stroke-dasharray", "stroke-dashoffset", "paint-order"],
];
const TEXT_STYLES = ["font-size", "font-weight", "text-anchor"];
const HALF_LETTER = "0.35em"; // in place of dominant-baseline, which librsvg ignores

/** A copy of the figure is laid out unseen, in the light colours and with nothing scrolled away. */
function pictureOf(figure, copy = figure.cloneNode(true)) {
  copy.classList.add("saving");
  figure.after(copy);
  try {
    for (const [side, size] of Object.entries({ width: "Width", height: "Height" })) {
      copy.style[side] = `${figure[`offset${size}`]}px`;
      copy.style[side] = `${figure[`offset${size}`] + hiddenPart(copy, size)}px`;
    }
    const { x, y, width, height } = inkedBox(copy);
    const size = { width: width + 2 * PICTURE_MARGIN, height: height + 2 * PICTURE_MARGIN };
    const corner = { x: x - PICTURE_MARGIN, y: y - PICTURE_MARGIN };
    const viewBox = [corner.x, corner.y, size.width, size.height].join(" ");
    return svg(
      "svg",
      { ...size, viewBox, "font-family": PICTURE_FONT },
      svg("rect", { ...corner, ...size, fill: "white" }),
      [...copy.childNodes].map(traced),
    );
  } finally {
    copy.remove();
  }
}

function isClipping(element) {
  return element instanceof HTMLElement && getComputedStyle(element).overflow !== "visible";
}

function hiddenPart(figure, size) {
  const clipping = [...figure.querySelectorAll("*")].filter(isClipping);
  return Math.max(0, ...clipping.map((each) => each[`scroll${size}`] - each[`client${size}`]));
}

function inkedBox(figure) {
  const range = new Range();
  range.selectNodeContents(figure);
  const { x, y, width, height } = range.getBoundingClientRect();
  return { x, y, width: Math.ceil(width), height: Math.ceil(height) };
}

function traced(node) {
  if (node instanceof Text) return tracedText(node);
  if (!node.checkVisibility({ visibilityProperty: true })) return null;
  const { x, y, width, height } = node.getBoundingClientRect();
  const [box, style] = [{ x, y, width, height }, getComputedStyle(node)];
  if (node instanceof SVGElement) return fill(styledCopy(node), box, []);
  const inside = node.matches("input")
    ? tracedField(node, box, style)
    : [...node.childNodes].map(traced);
  const viewBox = Object.values(box).join(" ");
  return svg(
    "g",
    { opacity: style.opacity < 1 ? style.opacity : null },
    tracedBox(box, style),
    isClipping(node) ? svg("svg", { ...box, viewBox }, inside) : inside,
  );
}

function tracedBox(box, style) {
  const isFramed = Number.parseFloat(style.borderTopWidth) > 0;
  const look = {
    rx: Math.min(Number.parseFloat(style.borderTopLeftRadius), box.height / 2),
    fill: plainValue(style.backgroundColor),
    stroke: isFramed ? plainValue(style.borderTopColor) : null,
  };
  if (look.fill === "none" && !isFramed) return null;
  const [, href] = style.maskImage.match(/^url\("(.*)"\)$/) ?? [];
  if (!href) return svg("rect", { ...box, ...look });
  const id = `mask-${Math.round(box.x)}-${Math.round(box.y)}`;
  const stretched = { preserveAspectRatio: "none", style: "image-rendering: pixelated" };
  return [
    svg("mask", { id }, svg("image", { href, ...box, ...stretched })),
    svg("rect", { ...box, ...look, mask: `url(#${id})` }),
  ];
}

/** One element a line. Each keeps its length, so that another font overlaps nothing. */
function tracedText(node) {
  const [range, lines] = [new Range(), []];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    if (right === left) continue;
    if (!lines.length || top > lines.at(-1).y)
      lines.push({ x: left, y: top + height / 2, text: "" });
    const line = lines.at(-1);
    if (!line.text && !letter.trim()) line.x = right;
    else line.text += letter;
    if (letter.trim()) line.end = right;
  }
  const look = letteringOf(getComputedStyle(node.parentElement));
  return lines
    .filter(({ text }) => text)
    .map(({ x, y, end, text }) =>
      svg("text", { x, y, ...look, ...fitted(end - x), style: "white-space: pre" }, text.trim()),
    );
}

function tracedField(field, { x, y, width, height }, style) {
  const look = letteringOf(field.value ? style : getComputedStyle(field, "::placeholder"));
  const middle = { x: x + width / 2, y: y + height / 2, "text-anchor": "middle" };
  return svg("text", { ...middle, ...look }, field.value || field.placeholder);
}

function letteringOf({ color, fontSize, fontWeight }) {
  const font = { "font-size": fontSize, "font-weight": fontWeight };
  return { ...font, fill: plainValue(color), dy: HALF_LETTER };
}

function fitted(length) {
  return { textLength: length.toFixed(1), lengthAdjust: "spacingAndGlyphs" };
}

/** An SVG element with what the style sheets give it as attributes. */
function styledCopy(node) {
  if (node instanceof Text || node.matches("title, image")) return node.cloneNode(true);
  const style = getComputedStyle(node);
  if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0")
    return null;
  const copy = node.cloneNode();
  for (const name of ["class", "style", "tabindex", "role"]) copy.removeAttribute(name);
  const isText = node instanceof SVGTextContentElement;
  const names = node.matches("g, svg") ? [] : [...SHAPE_STYLES, ...(isText ? TEXT_STYLES : [])];
  for (const name of names) copy.setAttribute(name, plainValue(style.getPropertyValue(name)));
  const isLeaf = isText && node.textContent && !node.childElementCount;
  const more = {
    opacity: style.opacity < 1 ? style.opacity : null,
    overflow: node.matches("svg") ? style.overflow : null,
    transform: style.translate === "none" ? null : `translate(${plainValue(style.translate)})`,
    dy: node.matches("text") && /central|middle/.test(style.dominantBaseline) ? HALF_LETTER : null,
    ...(isLeaf && fitted(node.getComputedTextLength())),
  };
  return fill(copy, more, [...node.childNodes].map(styledCopy));
}

/** A computed value as drawing programs read it: they know neither color() nor a clear colour. */
function plainValue(value) {
  const [, red, green, blue, alpha = 1] =
    value.match(/^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ (\S+))?\)$/) ?? [];
  if (red) return `rgba(${[red, green, blue].map((share) => Math.round(255 * share))},${alpha})`;
  return value === "rgba(0, 0, 0, 0)" ? "none" : value.replaceAll("px", "");
}
