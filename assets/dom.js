// Helpers for every component. Children that are strings become text, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** html("button", { class: "primary", onclick: play }, "Play") */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The component's one root element. Streamlit calls a component again whenever its data change. */
function rootOf(parent) {
  return parent.querySelector(".root") ?? parent.appendChild(html("div", { class: "root" }));
}

/** A block's letter on its colour. */
function chip({ letter, colour }) {
  return html("span", { class: "chip", style: `--colour: ${colour}` }, letter);
}

/** The point that lies this share of the way from a to b. */
function pointAlong(a, b, share = 0.5) {
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
}

/** WebKit before Safari 26.4 leaves CSS `zoom` out of an element's geometry, but not a pointer's. */
function zoomLeftOut(element) {
  let zoom = 1;
  for (let each = element; each; each = each.parentElement ?? each.parentNode?.host) {
    zoom *= Number.parseFloat(getComputedStyle(each).zoom) || 1;
  }
  if (zoom === 1) return 1;
  const probe = document.body.appendChild(html("div", { style: "width: 10px; zoom: 2" }));
  const isLeftOut = probe.getBoundingClientRect().width < 15;
  probe.remove();
  return isLeftOut ? zoom : 1;
}

/** Where a pointer is, in the terms of this element's `getBoundingClientRect`. */
function pointerAt(element, { clientX, clientY }) {
  const zoom = zoomLeftOut(element);
  return { x: clientX / zoom, y: clientY / zoom };
}

/** Where a pointer is, in an SVG picture's viewBox. Firefox leaves zoom out of `getScreenCTM`. */
function pointIn(picture, pointer) {
  const [at, box] = [pointerAt(picture, pointer), picture.getBoundingClientRect()];
  const { x, y, width, height } = picture.viewBox.baseVal;
  const scale = Math.min(box.width / width, box.height / height);
  return {
    x: x + width / 2 + (at.x - box.x - box.width / 2) / scale,
    y: y + height / 2 + (at.y - box.y - box.height / 2) / scale,
  };
}

/** Text in which Q_Y has its subscript. */
function withSubscripts(text) {
  return text.split("Q_Y").flatMap((part, n) => (n ? ["Q", html("sub", {}, "Y"), part] : [part]));
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
