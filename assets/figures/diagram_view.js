export default function ({ data, parentElement }) {
  const { element } = drawNetwork(data.diagram);
  element.style[data.diagram.matrix ? "height" : "maxHeight"] = `${data.height}px`;
  rootOf(parentElement).replaceChildren(savedDrawing(element, () => edgeRows(data.diagram)));
}
