// Turns the frames of views/article/figure.py into elements. Needs figures/diagram.js.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const DRAWING_SCALE = 1.15;
const REACHES = { inputs: { r: 21 }, outputs: { x: -20, y: -20, width: 40, height: 40, rx: 10 } };

/** Undoes `shared`: inside an entry of the pool, [n] stands for an earlier entry. */
function unshared(pool) {
  const made = [];
  const part = (each) => (Array.isArray(each) ? made[each[0]] : each);
  for (const entry of pool) {
    const pairs = Object.entries(entry).map(([key, each]) => [key, part(each)]);
    made.push(Array.isArray(entry) ? entry.map(part) : Object.fromEntries(pairs));
  }
  return made.at(-1);
}

/** A string stays text. */
function built(node, isMath = false) {
  if (typeof node === "string") return node;
  if (node.drawing) return builtDrawing(node);
  const [name, attributes, ...children] = node;
  isMath ||= name === "math";
  const element = isMath ? document.createElementNS(MATHML, name) : html(name);
  return fill(
    element,
    attributes,
    children.map((child) => built(child, isMath)),
  );
}

function builtDrawing({ drawing, looks, press }) {
  const drawn = drawNetwork(drawing);
  // These would speak of weights before the text has.
  for (const title of drawn.element.querySelectorAll("title")) title.remove();
  for (const [n, { from, to, along }] of drawing.edges.entries()) {
    // From the foot of a circle to the top of a square, so that no edge runs behind another node.
    const [start, end] = [drawing.inputs[from], drawing.outputs[to]].map(({ x, y }, layer) => {
      return { x, y: y + (layer ? 1 - NODE_RADIUS : NODE_RADIUS) };
    });
    fill(drawn.edges[n].querySelector("line"), { y1: start.y, y2: end.y }, []);
    drawn.edges[n].append(svg("text", { class: "mark", ...pointAlong(start, end, along) }));
  }
  for (const [layer, all] of Object.entries(looks)) {
    for (const [n, { states, mark, colour, share, says }] of all.entries()) {
      const group = drawn[layer][n];
      group.classList.add(...states);
      group.querySelector(".mark").textContent = mark ?? "";
      if (colour) group.style.setProperty("--colour", colour);
      if (share !== undefined) group.style.setProperty("--share", share);
      if (!press[layer]) continue;
      const button = { role: "button", tabindex: 0, "data-dial": press[layer], "data-node": n };
      fill(group, { ...button, "aria-label": `${drawing[layer][n].name}: ${says}` }, []);
      const shape = group.querySelector(".shape").tagName;
      group.prepend(svg(shape, { class: "reach screen-only", ...REACHES[layer] }));
    }
  }
  if (Object.keys(press).length) drawn.element.setAttribute("role", "group");
  drawn.element.style.maxWidth = `${DRAWING_SCALE * drawing.width}px`;
  return drawn.element;
}

/** Makes an element's children like these, in place: the focus stays, and changes are animated. */
function morph(parent, wanted) {
  for (const spare of [...parent.childNodes].slice(wanted.length)) spare.remove();
  for (const [n, next] of wanted.entries()) {
    const old = parent.childNodes[n];
    if (!old) parent.append(next);
    else if (old.nodeName !== next.nodeName || !next.attributes) old.replaceWith(next);
    else if (!old.isEqualNode(next)) {
      for (const name of old.getAttributeNames()) {
        if (!next.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of next.attributes) old.setAttribute(name, value);
      morph(old, [...next.childNodes]);
    }
  }
}
