// The keys that work on every page: a clicker's, and F for Present.

const CLICKS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const KEY_TAKERS =
  "textarea, select, input, canvas, [contenteditable], [role=application], [role=dialog], " +
  "[role=listbox], [role=menu], [role=slider], [role=radio]";
const CHOOSERS = "[role=combobox], [role=radio], :fullscreen .stSlider *";
const PAUSE_MS = 400; // letters that come closer together than this are a word

class Keys {
  constructor(togglePresenting, signal) {
    this.togglePresenting = togglePresenting;
    const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal });
    listen("pointerdown", () => (this.isMousing = true));
    listen("keydown", (event) => {
      const [focus] = event.composedPath();
      if (event.key === "Tab") this.isMousing = false;
      if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.isDoneWith(focus, event.key)) return this.handToPage(event, focus);
      const isFree = !focus.closest?.(KEY_TAKERS);
      if (event.key.length === 1) this.typed(event, isFree);
      if (isFree && CLICKS[event.key]) this.click(event, focus);
    });
  }

  /** A control keeps the focus after the mouse has used it, and would keep the keys too. */
  isDoneWith(focus, key) {
    if (!focus.closest?.(KEY_TAKERS) || focus.closest("[role=listbox]")) return false;
    if (focus.matches("[role=combobox][aria-expanded=true]")) return false;
    if (document.fullscreenElement && key.startsWith("Page")) return true;
    return this.isMousing && focus.matches(CHOOSERS) && !focus.closest("[role=dialog]");
  }

  handToPage(event, focus) {
    event.stopImmediatePropagation();
    focus.blur();
    const { key, code, shiftKey } = event;
    const again = { key, code, shiftKey, bubbles: true, cancelable: true };
    if (!document.body.dispatchEvent(new KeyboardEvent("keydown", again))) event.preventDefault();
  }

  /** Only an F on its own presents. One in a word does not, wherever the word was meant to go. */
  typed(event, isFree) {
    const isAlone = Date.now() - (this.typedAt ?? -Infinity) > PAUSE_MS;
    this.typedAt = Date.now();
    clearTimeout(this.timer);
    if (event.key !== "f" || !isFree || !isAlone) return;
    this.timer = setTimeout(() => event.defaultPrevented || this.togglePresenting(), PAUSE_MS);
  }

  click(event, focus) {
    // A clicker's space must step even after a mouse click has left the focus on a button.
    if (event.key === " " && !this.isMousing && focus.matches?.("button, summary, a")) return;
    const click = new CustomEvent("clicker", { detail: CLICKS[event.key], cancelable: true });
    if (!document.dispatchEvent(click)) event.preventDefault();
  }
}
