// What the shell's components need to know about the page around them.

/** Every match on the page, those inside other components too. */
function findOnPage(selector) {
  const hosts = [...document.querySelectorAll(".stBidiComponent *")];
  const scopes = [document, ...hosts.map((host) => host.shadowRoot).filter(Boolean)];
  return scopes.flatMap((scope) => [...scope.querySelectorAll(selector)]);
}

/** Hear, before the page does, each plain key that is not meant for a field or a menu. */
function onFreeKey(listener, signal, target = document) {
  const takers =
    "textarea, select, input:not([type=radio], [type=checkbox], [type=range]), canvas, " +
    "[role=dialog], [role=listbox], [role=menu]";
  const heard = (event) => {
    const [focus] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || focus.closest?.(takers)) return;
    listener(event, focus);
  };
  target.addEventListener("keydown", heard, { capture: true, signal });
}

/** A component's default export, for a class with `receive` that lives until `signal` aborts. */
function hosted(View) {
  return ({ data, parentElement, setTriggerValue }) => {
    const root = rootOf(parentElement);
    root.life ??= new AbortController();
    (root.view ??= new View(root, root.life.signal)).receive(data, setTriggerValue);
    return () => {
      root.life.abort();
      root.remove();
    };
  };
}
