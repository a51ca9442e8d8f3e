// A chance as a bar, with its interval or its usual value marked. Needs causes.css.

function chanceBar({ value, low, high, usual }) {
  const part = (name, from, to) =>
    html("span", { class: name, style: `left: ${100 * from}%; width: ${100 * (to - from)}%` });
  return html(
    "span",
    { class: "bar", "aria-hidden": "true" },
    value !== undefined && part("share", 0, value),
    low < high && part("interval", low, high),
    usual !== undefined && part("usual", usual, usual),
  );
}
