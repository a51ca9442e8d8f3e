// A page's one Save control: the files that it offers, and its figures. Needs figures.js.

/**
 * `files()` lists `{id, label}`, and `askFile(id)` gets one. `askPdf(svgText, fileName)` has Python
 * make a PDF; with no Python there is none. `refresh()` on the result lists everything anew.
 */
function saveMenu({ scope = document, files = () => [], askFile, askPdf } = {}) {
  const widths = Object.keys(PAPERS).map((name) => html("option", {}, name));
  const width = html("select", { "aria-label": "Width of a saved figure" }, widths);
  const drawn = (figure) => svgText(figure, PAPERS[width.value]);
  const kinds = {
    SVG: async (figure, name) => download(svgFile(await drawn(figure)), name),
    PNG: async (figure, name) => download(await pngFile(await drawn(figure)), name),
    ...(askPdf && { PDF: async (figure, name) => askPdf(await drawn(figure), name) }),
    CSV: async (figure, name) => download(csvFile(await figure.numbers()), name),
  };
  const choice = (label, attributes, act) => {
    const onclick = () => {
      show(false);
      opener.focus();
      return act();
    };
    return html("button", { ...attributes, onclick }, label);
  };
  const figureRow = (name) => {
    const stem = (name.match(/[\p{L}\d]+/gu) ?? ["figure"]).join("-");
    const buttons = Object.entries(kinds).map(([kind, save]) => {
      const title = kind === "CSV" ? "The numbers behind it" : "The picture, on white";
      // The view may have been drawn again since the menu opened.
      const act = () => {
        const figure = figuresIn(scope).find((each) => each.name === name);
        return figure && save(figure, `${stem}.${kind}`.toLowerCase());
      };
      return choice(kind, { title, "aria-label": `${name} as ${kind}` }, act);
    });
    return html("div", { class: "figure" }, html("span", {}, name), buttons);
  };
  function refresh() {
    if (panel.hidden) return;
    const names = [...new Set(figuresIn(scope).map(({ name }) => name))];
    const listed = JSON.stringify([files(), names]);
    if (listed === panel.listed) return;
    panel.listed = listed;
    const offers = files().map(({ id, label }) => choice(label, { class: "file" }, () => askFile(id)));
    const figures = names.length
      ? [html("label", { class: "figure" }, html("b", {}, "Figures"), width), ...names.map(figureRow)]
      : [];
    const parts = [...offers, ...figures];
    panel.replaceChildren(...(parts.length ? parts : ["This page has nothing to save yet."]));
  }
  function show(isOpen) {
    panel.hidden = !isOpen;
    opener.setAttribute("aria-expanded", isOpen);
    refresh();
  }
  const toggle = () => {
    opener.focus(); // Safari does not, and the menu closes when the focus leaves
    show(panel.hidden);
  };
  const panel = html("div", { class: "choices card", role: "group", "aria-label": "What to save" });
  const opener = html("button", { onclick: toggle }, "Save");
  const listeners = {
    onmousedown: (event) => event.target.closest("select") || event.preventDefault(),
    onfocusout: ({ relatedTarget }) => control.contains(relatedTarget) || show(false),
    onkeydown: (event) => {
      if (panel.hidden) return;
      event.stopPropagation();
      if (event.key !== "Escape") return;
      show(false);
      opener.focus();
    },
  };
  const control = html("div", { class: "save-menu", ...listeners }, opener, panel);
  show(false);
  return Object.assign(control, { refresh });
}
