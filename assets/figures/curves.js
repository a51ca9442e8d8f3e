// Shows a `curves_view`: a chart, its dials, and the words that follow them.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  if (!root.chart) {
    root.chart = new Chart();
    root.append(root.chart.element, (root.controls = html("div", { class: "dials" })));
  }
  const controls = JSON.stringify([data.dials, data.words]);
  if (controls !== root.shown) {
    root.shown = controls;
    const dials = (root.dials = new Dials(data.dials));
    root.controls.replaceChildren(
      ...data.dials.map(({ name }) => dials.control(name)),
      ...data.words.map(({ dial, texts }) =>
        dials.live("p", { role: "status" }, (place) => withSubscripts(texts[place[dial]])),
      ),
    );
  }
  root.chart.show(data, root.dials, (pick) => setTriggerValue("pick", pick));
}
