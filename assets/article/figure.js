// A figure of the article: its controls, and the frame that they pick for each panel.
// Needs frames.js and the plotter.

const FILM_PAUSE = 1500; // milliseconds a frame

function pressable(text, onclick, more = {}) {
  return html("button", { type: "button", onclick, ...more }, text);
}

function controlRow(...parts) {
  return html("div", { class: "control screen-only" }, parts);
}

/** Each takes the figure's dials, its own dial and the figure's element. */
const CONTROLS = {
  switches: () => null,

  slider(dials, { name, label, words }) {
    const control = dials.control(name);
    control.firstChild.replaceChildren(...words.map((each) => built(each)));
    control.querySelector("input").setAttribute("aria-label", label.replaceAll("$", ""));
    return control;
  },

  choice(dials, { name, label, texts }) {
    const buttons = texts.map((text, n) => text && pressable(text, () => dials.move(name, n)));
    dials.watch((at) =>
      buttons.forEach((each, n) => each && each.setAttribute("aria-pressed", n === at[name])),
    );
    const row = controlRow(label && html("span", {}, label), buttons);
    return fill(row, { role: "group", "aria-label": label || null }, []);
  },

  loop(dials, { name, label, count }) {
    const next = () => dials.move(name, (dials.place[name] + 1) % count);
    return controlRow(pressable(label, next, { class: "primary" }));
  },

  steps(dials, { name, label, count }) {
    const go = (by) => dials.move(name, Math.min(Math.max(dials.place[name] + by, 0), count - 1));
    const back = pressable("Back", () => go(-1));
    const next = pressable(label, () => go(1), { class: "primary" });
    // A button that is really disabled would drop the keyboard's focus.
    dials.watch((at) => {
      back.setAttribute("aria-disabled", at[name] === 0);
      next.setAttribute("aria-disabled", at[name] === count - 1);
    });
    const place = dials.live("span", { class: "place" }, (at) => `${at[name] + 1} of ${count}`);
    const row = controlRow(back, place, next);
    // A figure that has the page to itself also follows a lecturer's clicker.
    const isAlone = document.body.matches(".embedded");
    const keys = { ArrowLeft: -1, ArrowRight: 1, ...(isAlone && { PageUp: -1, PageDown: 1 }) };
    (isAlone ? document : row).addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.altKey || event.target.matches("input")) return;
      event.preventDefault();
      go(keys[event.key]);
    });
    return row;
  },

  film(dials, { name, count }, figure) {
    let [isPlaying, timer] = [!prefersStillness(), null];
    const toggle = pressable("", () => {
      isPlaying = !isPlaying;
      label();
    });
    const label = () => (toggle.textContent = isPlaying ? "Pause" : "Play");
    const next = () => isPlaying && dials.move(name, (dials.place[name] + 1) % count);
    new IntersectionObserver((seen) => {
      clearInterval(timer);
      if (seen.at(-1).isIntersecting) timer = setInterval(next, FILM_PAUSE);
    }).observe(figure);
    label();
    return controlRow(toggle);
  },
};

function showFigure(figure, pool) {
  const { dials: listed, reads, frames, printed } = unshared(pool);
  const dials = new Dials(listed);
  const speaks = listed.every(({ kind }) => kind !== "film");
  const panels = frames.map((own, n) => showPanel(dials, reads[n], own, speaks));
  const controls = listed.map((dial) => CONTROLS[dial.kind](dials, dial, figure));
  const picture = html("div", { class: "picture" }, panels);
  if (!picture.querySelector(".saver")) {
    picture.append(saver(figure.dataset.title, () => numbersIn(picture)));
  }
  figure
    .querySelector(".stage")
    .replaceChildren(picture, html("div", { class: "controls" }, controls));
  hearSwitches(picture, dials);
  hearPrinting(dials, printed);
  if (figure.matches(".proof")) followSteps(figure, dials);
}

/** What a figure with no chart shows just now: its table, its bars, or else its nodes. */
function numbersIn(picture) {
  const all = (selector, within = picture) => [...within.querySelectorAll(selector)];
  const text = (cell) => cell.textContent || Number(cell.hasAttribute("style"));
  const rows = all("tr, .bars > div").map((row) => all("th, td, :scope > :not(.track)", row));
  if (rows.length) return rows.map((row) => row.map(text));
  const node = (each) => [
    ...[".name", ".mark"].map((part) => each.querySelector(part).textContent),
    [...each.classList].slice(1).join(" "),
  ];
  return [["node", "mark", "state"], ...all(".node:not(.gone)").map(node)];
}

function showPanel(dials, reads, frames, speaks) {
  const isSentence = frames[0][1]?.class?.startsWith("says");
  const panel = html("div", { "aria-live": speaks && isSentence ? "polite" : null });
  const chart = frames[0].chart && new Chart();
  if (chart) panel.append(chart.element);
  let shown;
  dials.watch((at) => {
    const frame = frames[reads.reduce((n, name) => n * dials.dials[name].count + at[name], 0)];
    if (frame === shown) return;
    shown = frame;
    if (chart) chart.show(frame.chart, dials);
    else morph(panel, [built(frame)]);
  });
  return panel;
}

/** A dial of switches counts in the base of their states, with a digit for each node. */
function hearSwitches(picture, dials) {
  const turn = (event) => {
    const { dial, node } = event.target.closest("[data-dial]")?.dataset ?? {};
    if (!dial) return;
    event.preventDefault();
    const [states, at] = [dials.dials[dial].texts.length, dials.place[dial]];
    const digit = Math.floor(at / states ** node) % states;
    dials.move(dial, at + (((digit + 1) % states) - digit) * states ** node);
  };
  const onkeydown = (event) => [" ", "Enter"].includes(event.key) && turn(event);
  fill(picture, { onclick: turn, onkeydown }, []);
}

function hearPrinting(dials, printed) {
  let onScreen = {};
  const moveAll = (places) => Object.entries(places).forEach((each) => dials.move(...each));
  addEventListener("beforeprint", () => {
    onScreen = { ...dials.place };
    moveAll(printed);
  });
  addEventListener("afterprint", () => moveAll(onScreen));
}

function followSteps(figure, dials) {
  const steps = [...figure.querySelector(".steps").children];
  steps.forEach((step, n) => step.addEventListener("click", () => dials.move("step", n)));
  // The step that a button leads to may be below the edge of a low screen.
  const bringIntoView = () => steps[dials.place.step].scrollIntoView({ block: "nearest" });
  figure.querySelector(".control").addEventListener("click", bringIntoView);
  dials.watch((at) =>
    steps.forEach((step, n) => step.setAttribute("aria-current", n === at.step && "step")),
  );
}
