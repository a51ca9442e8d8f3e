const LEAST_SCALE = 0.55; // a wider drawing scrolls, so that its names can still be read

export default function ({ data: { diagram, height }, parentElement }) {
  const { element } = drawNetwork(diagram);
  const save = saver("network", () => edgeRows(diagram));
  const drawing = html("div", {}, element, save);
  if (diagram.matrix) element.style.height = `${height}px`;
  else {
    element.style.maxHeight = `${Math.max(height, diagram.height * LEAST_SCALE)}px`;
    drawing.style.minWidth = `${diagram.width * LEAST_SCALE}px`;
  }
  const frame = { style: "overflow: auto hidden", tabindex: diagram.width > 600 ? 0 : null };
  rootOf(parentElement).replaceChildren(html("div", frame, drawing));
}
