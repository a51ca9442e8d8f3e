// A card for each hidden cause, and in a report the verdict around them. Needs bars.js.

const FIRST_OUTPUTS = 6;

function linkLine(link) {
  return html(
    "div",
    { class: `link-line${link.doubtful ? " doubtful" : ""}`, title: link.tip },
    html("span", { class: "label" }, link.doubtful && html("b", {}, "? "), link.name),
    chanceBar(link),
    html("span", { class: "number" }, link.text),
  );
}

/** The field is left out of a saved figure, which shows the text beneath it. */
function nameOf(cause, index, rename) {
  const field = html("input", {
    type: "text",
    class: "screen-only",
    "aria-label": `Name of cause ${index + 1}`,
    title: "Give this cause a name",
    oninput: () => (field.isTyped = true),
    onchange: () => {
      field.isTyped = false;
      rename({ cause: index, name: field.value });
    },
    onkeydown: (event) => event.stopPropagation(),
  });
  const pencil = html("span", { class: "pencil screen-only", "aria-hidden": "true" }, "✎");
  return html("div", { class: "cause-name" }, html("b"), rename && [field, pencil]);
}

function causeCard(cause, index, rename, isReport) {
  const lines = cause.outputs.map(linkLine);
  const more = isReport || lines.length <= FIRST_OUTPUTS + 1 ? [] : lines.splice(FIRST_OUTPUTS);
  const showMore = ({ target }) => {
    target.replaceWith(...more);
    card.focus();
  };
  const card = html(
    "div",
    { class: `card cause ${cause.support}`, style: `--colour: ${cause.colour}`, tabindex: -1 },
    html(
      "div",
      { class: "cause-head" },
      html("span", { class: "dot" }),
      nameOf(cause, index, rename),
      html("span", { class: "support" }, cause.support),
    ),
    html("p", { class: "muted" }, cause.often),
    lines,
    more.length > 0 && html("button", { class: "link", onclick: showMore }, `${more.length} more`),
    cause.reason && html("p", { class: "muted reason" }, cause.reason),
  );
  return card;
}

function causeRows({ causes }) {
  const rows = causes.flatMap(({ name, support, on, outputs }) =>
    outputs.map((to) => [name, support, on, to.name, to.value, to.low, to.high, +to.doubtful]),
  );
  return [["cause", "support", "on", "output", "strength", "low", "high", "doubtful"], ...rows];
}

function reportSection([title, lines]) {
  const items = lines.map((line) => html("li", {}, line));
  return [html("h2", {}, title), html("ul", {}, items)];
}

function drawCauses(root, { causes, lone, key, report, canRename }) {
  const rename = canRename && ((change) => root.report("name", change));
  const cards = causes.map((cause, index) => causeCard(cause, index, rename, Boolean(report)));
  const figure = html(
    "div",
    {},
    cards.length > 0 && html("p", { class: "muted key" }, key),
    html("div", { class: "cards" }, cards),
    lone && html("p", { class: "lone" }, lone),
    cards.length > 0 && saver("causes", () => causeRows(root.data)),
  );
  const around = report && [html("h1", {}, report.title), html("p", { class: "lead" }, report.lead)];
  root.replaceChildren(html("div", {}, around, figure, report?.sections.map(reportSection)));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = Object.assign(rootOf(parentElement), { data, report: setTriggerValue });
  // A new name must not rebuild the cards: the user may be typing the next one.
  const facts = JSON.stringify([data.lone, data.causes.map((cause) => ({ ...cause, name: "" }))]);
  if (root.facts !== facts) drawCauses(root, data);
  root.facts = facts;
  root.querySelectorAll(".cause-name").forEach(({ children: [text, field] }, index) => {
    text.textContent = data.causes[index].name;
    if (field && !field.isTyped && field.value !== text.textContent) field.value = text.textContent;
  });
}
