// The editor's text boxes.

/** A text box that reports on Enter or on leaving, and that `showValue` spares while typed in. */
function textField(attributes, commit) {
  const field = html("input", { type: "text", autocomplete: "off", ...attributes });
  const finish = () => {
    if (!field.isTyped) return;
    field.isTyped = false;
    commit(field.value);
  };
  field.addEventListener("input", () => (field.isTyped = true));
  field.addEventListener("focus", () => field.select());
  field.addEventListener("blur", finish);
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    if (key === "Enter") finish();
    else [field.isTyped, field.value] = [false, field.shown ?? ""];
    field.select();
  });
  return field;
}

function showValue(field, value) {
  field.shown = value;
  if (field.isTyped || field.value === value) return;
  field.value = value;
  if (field.matches(":focus")) field.select();
}

/** The line above the board: a hint, or the numbers of the node or edge that is selected. */
class Inspector {
  constructor(editor) {
    this.editor = editor;
    this.fields = [];
    this.element = html("div", { class: "row inspector" });
  }

  show(selected, item, isWaiting) {
    const isNew = this.shown !== selected;
    if (isNew) {
      this.shown = selected;
      this.fields = [];
      this.element.replaceChildren(...(item ? this.partsFor(item) : [this.hint()]));
    }
    if (isNew || !isWaiting) for (const field of this.fields) showValue(field, item[field.fact] ?? "");
  }

  hint() {
    const lead = html("b", {}, "Drag from a cause to an effect to add an edge. ");
    const rest = this.editor.data.isBare
      ? "Click a cause or an edge to change it."
      : "Its number is the chance that it fails. Click a node or an edge to change it.";
    return html("span", {}, lead, rest);
  }

  partsFor({ id, from, to, layer }) {
    const { editor } = this;
    const asked = (label, fact, edit) => {
      const commit = (value) => editor.edit({ ...edit, value });
      const field = textField({ class: fact === "name" ? "" : "short" }, commit);
      this.fields.push(Object.assign(field, { fact }));
      return html("label", {}, label, field);
    };
    const remove = tool("Delete", "The Delete key", () => editor.remove());
    if (from) {
      return [asked("This edge fails with chance η = ", "eta", { do: "weigh", from, to }), remove];
    }
    if (editor.data.isBare) return [remove];
    const number = layer === "inputs" ? "Off with chance p = " : "Fires by itself: leak = ";
    return [
      asked("Name ", "name", { do: "rename", id }),
      asked(number, "number", { do: "set", id }),
      remove,
    ];
  }

  focus() {
    this.fields[0]?.focus({ preventScroll: true });
  }

  /** Commits what was typed. */
  blur() {
    for (const field of this.fields) field.blur();
  }
}

function tool(label, title, onclick) {
  return html("button", { title, onclick }, label);
}
