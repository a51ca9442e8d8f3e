// A page of a table's rows, and the causes that explain the one that is picked. Needs bars.js.

function chanceLine(cause) {
  return html(
    "div",
    { class: "chance-line", style: `--colour: ${cause.colour}` },
    html("span", { class: "label" }, cause.name),
    chanceBar(cause),
    html("span", { class: "number" }, cause.text),
    html("span", { class: "muted label" }, cause.explains && `can give ${cause.explains}`),
  );
}

function explanation(row, note) {
  const chances = row.causes.map(({ name, value, usual }) => [name, value, usual]);
  const key = "A bar is the chance that the cause was on in this row; | is its chance in any row.";
  return [
    html("p", { class: "title" }, `${row.place}: ${row.on || "nothing is on"}`),
    row.unknown && html("p", { class: "muted" }, `Unknown: ${row.unknown}`),
    html("p", { class: "sentence" }, row.sentence),
    ...row.causes.map(chanceLine),
    html("p", { class: "muted key" }, `${key} ${note}`),
    saver("causes of a row", () => [["cause", "chance", "usual"], ...chances]),
  ].filter(Boolean);
}

function drawPager(root) {
  const go = (index) => root.report("row", Math.max(0, Math.min(root.data.count - 1, index)));
  const turn = (pages) => () => go(root.data.rows[0].index + pages * root.data.step);
  const number = html("input", {
    type: "text",
    "aria-label": "Row",
    onchange: () => root.report("find", number.value),
    onkeydown: (event) => event.stopPropagation(),
  });
  const parts = {
    number,
    heading: html("span", { class: "label" }),
    back: html("button", { "aria-label": "Earlier rows", onclick: turn(-1) }, "‹"),
    on: html("button", { "aria-label": "Later rows", onclick: turn(1) }, "›"),
    list: html("div", { class: "row-list" }),
    answer: html("div", { class: "card", "aria-live": "polite" }),
  };
  const pager = html("div", { class: "row pager" }, parts.heading, number, parts.back, parts.on);
  root.append(html("div", { class: "rows" }, html("div", {}, pager, parts.list), parts.answer));
  return parts;
}

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const root = Object.assign(rootOf(parentElement), { data, report: setTriggerValue });
  const { number, heading, back, on, list, answer } = (root.parts ??= drawPager(root));
  const show = (index) => {
    const place = index - data.rows[0].index;
    number.value = root.data.rows[place].name;
    [...list.children].forEach((line, n) => line.setAttribute("aria-pressed", n === place));
    answer.replaceChildren(...explanation(root.data.rows[place], data.note));
  };
  const line = ({ index, name, on: outputs }) => {
    const onclick = () => {
      show(index);
      setStateValue("row", index);
    };
    return html("button", { onclick }, html("b", {}, name), outputs || "nothing on");
  };
  const facts = JSON.stringify(data.rows);
  if (root.facts !== facts) list.replaceChildren(...data.rows.map(line));
  root.facts = facts;
  heading.textContent = data.heading;
  back.disabled = data.rows[0].index === 0;
  on.disabled = data.rows.at(-1).index === data.count - 1;
  show(data.picked);
}
