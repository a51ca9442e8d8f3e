// Shows a `curves_view`: a chart, its dials, and the words that follow them.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.chart ??= new Chart();
  if (!root.firstChild) root.append(root.chart.element, html("div"));
  const controls = JSON.stringify([data.dials, data.words]);
  if (controls !== root.shown) {
    [root.shown, root.dials] = [controls, new Dials(data.dials)];
    root.querySelector(".chart + div").replaceWith(root.dials.element(data));
  }
  root.chart.show(data, root.dials, (pick) => setTriggerValue("pick", pick));
}
