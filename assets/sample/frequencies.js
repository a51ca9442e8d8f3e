// Shows a `frequencies_view`. Needs the plotter and strip.js.

const MOST_BUTTONS = 24;

function outputPicker({ names, chosen }, pick) {
  const toggle = (j) => {
    const next = chosen.includes(j) ? chosen.filter((each) => each !== j) : [...chosen, j];
    if (next.length) pick(next);
  };
  const isFew = names.length <= MOST_BUTTONS;
  const button = (j) => {
    const attributes = { "data-output": j, "aria-pressed": String(chosen.includes(j)) };
    return html("button", { ...attributes, onclick: () => toggle(j) }, names[j]);
  };
  const menu = () =>
    html(
      "select",
      { "aria-label": "Add an output", onchange: ({ target }) => toggle(Number(target.value)) },
      html("option", {}, "Add an output…"),
      names.map((name, j) => !chosen.includes(j) && html("option", { value: j }, name)),
    );
  return [
    html("span", {}, "Pick a set Y of outputs:"),
    ...(isFew ? [...names.keys()].map(button) : [...chosen.map(button), menu()]),
  ];
}

function equationCard({ factors, chance, observed }) {
  const row = ([name, sum, value]) =>
    html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, sum), html("td", {}, value));
  const product = html("th", { scope: "row", colspan: 2 }, withSubscripts("Their product, Q_Y"));
  return [
    html("p", { class: "observed", role: "status" }, observed),
    html(
      "p",
      { class: "muted" },
      withSubscripts("The exact chance, Q_Y, has a factor for each input that feeds Y "),
      "(Equation 4): the input is off, or it is on and each of its edges into Y fails.",
    ),
    html(
      "table",
      {},
      html("tbody", {}, factors.map(row)),
      html("tfoot", {}, html("tr", {}, product, html("td", {}, chance))),
    ),
  ];
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  if (!root.parts) {
    const [picker, equation] = ["row picker", "card equation"].map((c) => html("div", { class: c }));
    root.parts = { picker, equation, chart: new Chart(), strip: html("div", { class: "draws" }) };
    root.classList.add("frequencies");
    root.append(picker, root.parts.chart.element, equation, root.parts.strip);
  }
  const { picker, equation, chart, strip } = root.parts;
  const showPicker = (chosen) => {
    const focused = parentElement.activeElement?.dataset.output;
    const pick = (next) => {
      setTriggerValue("subset", next);
      showPicker(next);
    };
    picker.replaceChildren(...outputPicker({ names: data.names, chosen }, pick));
    picker.querySelector(`[data-output="${focused}"]`)?.focus();
  };
  // Buttons that are built anew under a pressed finger would lose its click.
  const choice = JSON.stringify([data.names, data.chosen]);
  const pressed = [...picker.querySelectorAll("[aria-pressed=true]")].map((b) => +b.dataset.output);
  if (data.pickable && choice !== JSON.stringify([root.names, pressed])) showPicker(data.chosen);
  root.names = data.names;
  chart.show(data.chart, new Dials([]));
  equation.replaceChildren(...equationCard(data));
  strip.replaceChildren(...stripParts(data.strip));
}
