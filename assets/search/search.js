// Steps through the free learner's search.

const SEARCH_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, Home: -1e9, End: 1e9 };

function pairRows(outputs, { pairs }) {
  const rows = pairs.map(([row, column, z]) => [outputs[row], outputs[column], z]);
  return [["output", "other output", "standard errors"], ...rows];
}

function causeRows(outputs, { causes }) {
  const rows = causes.flatMap(({ name, edges }) =>
    edges.filter((edge) => edge[2] !== "gone").map(([n, fires]) => [name, outputs[n], fires]),
  );
  return [["cause", "output", "chance of firing"], ...rows];
}

function searchPanel(title, name, numbers, ...legend) {
  const place = html("div");
  const head = html("p", { class: "title" }, title);
  const key = html("p", { class: "legend muted" }, legend);
  return { place, element: html("div", { class: "card" }, head, place, key, saver(name, numbers)) };
}

function buildSearch(root, { outputs, frames, part }) {
  const last = frames.length - 1;
  const goTo = (wanted) => {
    root.step = Math.max(0, Math.min(last, wanted));
    const frame = frames[root.step];
    Object.assign(scrubber, { value: root.step, ariaValueText: frame.title });
    // Not "disabled": a button that loses the focus would take the keys with it.
    back.ariaDisabled = root.step === 0;
    forward.ariaDisabled = root.step === last;
    count.textContent = `Step ${root.step + 1} of ${frames.length}`;
    words.replaceChildren(html("b", {}, `${frame.title}. `), frame.text);
    pairs.place.replaceChildren(drawPairs(outputs, frame));
    causes.place.replaceChildren(drawCauses(outputs, frame));
  };
  const back = html("button", { onclick: () => goTo(root.step - 1) }, "Back");
  const forward = html("button", { class: "primary", onclick: () => goTo(root.step + 1) }, "Step");
  const oninput = () => goTo(scrubber.valueAsNumber);
  const scrubber = html("input", { type: "range", max: last, "aria-label": "Step", oninput });
  const count = html("span", { class: "count muted" });
  const words = html("p", { class: "words", "aria-live": "polite" });
  const swatch = (way) => html("span", { class: `swatch ${way}` });
  const pairs = searchPanel(
    "Pairs of outputs that are unexplained",
    "Unexplained pairs",
    () => pairRows(outputs, frames[root.step]),
    ["On together ", swatch("more"), " more or ", swatch("less"), " less often than predicted."],
  );
  const causes = searchPanel(
    "The causes so far",
    "Causes so far",
    () => causeRows(outputs, frames[root.step]),
    "A thicker edge fires more often. A dashed one was just pruned.",
  );
  root.onkeydown = (event) => {
    if (!(event.key in SEARCH_KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(root.step + SEARCH_KEYS[event.key]);
  };
  root.replaceChildren(
    html("div", { class: "row screen-only" }, back, forward, scrubber, count),
    words,
    html("div", { class: "panels" }, pairs.element, causes.element),
    html("p", { class: "legend muted" }, part),
  );
  goTo(root.step);
}

export default function ({ data, parentElement }) {
  const root = rootOf(parentElement);
  const shown = JSON.stringify(data);
  if (root.shown === shown) return;
  // Renaming a cause keeps the place; another search starts again.
  const search = JSON.stringify([data.outputs, data.frames.map(({ pairs }) => pairs)]);
  if (root.search !== search) root.step = 0;
  Object.assign(root, { shown, search });
  buildSearch(root, data);
}
