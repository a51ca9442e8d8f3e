// The player's buttons, scrubber and keys.

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.500 2.500 12 4 8 8l4 4-1.500 1.500L5 8z",
  forward: "M5.500 2.500 4 4l4 4-4 4 1.500 1.500L11 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2.500v11L13 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};
const PACES = { "1×": 1200, "3×": 400, "12×": 100, "½×": 2400 };
const KEYS = {
  ArrowRight: "forward",
  ArrowDown: "forward",
  PageDown: "forward",
  " ": "forward",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
  Home: "first",
  End: "last",
  p: "play",
  s: "nextSplit",
  S: "previousSplit",
  o: "nextOutput",
  O: "previousOutput",
  t: "target",
};

function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 16 16", class: "icon", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** `act` holds a function for each action of KEYS, and `goTo`. */
function makeTransport(act) {
  const button = (action, label, keys, ...content) => {
    const onclick = () => act[action]();
    return html(
      "button",
      { class: action, "aria-label": label, title: `${label} (${keys})`, onclick },
      content,
    );
  };
  const first = button("first", "First step", "Home", icon("first"));
  const back = button("back", "Back", "← or Page Up", icon("back"));
  const forward = button("forward", "Step", "→, Page Down or space", "Step", icon("forward"));
  const last = button("last", "Last step", "End", icon("last"));
  const play = button("play", "Play", "P");
  const nextSplit = button("nextSplit", "Next split", "S; Shift+S goes back", "Next split");
  const nextOutput = button("nextOutput", "Next output", "O; Shift+O goes back", "Next output");
  forward.classList.add("primary");
  const paces = Object.keys(PACES);
  const nextPace = () =>
    (pace.textContent = paces[paces.indexOf(pace.textContent) + 1] ?? paces[0]);
  const pace = html("button", { title: "The speed of Play", onclick: nextPace }, paces[0]);
  const oninput = () => act.goTo(scrubber.valueAsNumber);
  const scrubber = html("input", { type: "range", "aria-label": "Step", oninput });
  const count = html("span", { class: "count", title: "An SEQ asks if one candidate is right" });
  const parts = [first, back, forward, last, play, pace, nextSplit, nextOutput, scrubber, count];

  function show({ last: max, splits, queries }, step, frame, isPlaying) {
    Object.assign(scrubber, { max, value: step, ariaValueText: `Step ${step} of ${max}` });
    // Not "disabled": a button that loses the focus would take the keys with it.
    first.ariaDisabled = back.ariaDisabled = step === 0;
    forward.ariaDisabled = last.ariaDisabled = nextOutput.ariaDisabled = step === max;
    nextSplit.ariaDisabled = !splits.some((split) => step < split);
    const label = isPlaying ? "Pause" : "Play";
    if (play.textContent !== label) play.replaceChildren(icon(label.toLowerCase()), label);
    play.ariaLabel = label;
    if (frame)
      count.textContent = `${frame.queries.toLocaleString("en")} of ${queries.toLocaleString("en")} SEQs`;
  }

  const element = html("div", { class: "transport row screen-only" }, parts);
  return { element, show, pause: () => PACES[pace.textContent] };
}

/** The action for a key, unless the key belongs to whatever has the focus. */
function actionOf(event, player) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const [focus] = event.composedPath();
  if (focus.closest?.("textarea, [role=dialog], [role=listbox], [role=menu]")) return null;
  // A clicker must step wherever a click has left the focus, short of an open menu.
  if (event.key.startsWith("Page")) return focus.ariaExpanded === "true" ? null : KEYS[event.key];
  const isField = focus.matches?.(
    "select, [role=slider], input:not([type=radio], [type=checkbox])",
  );
  if (isField && !player.contains(focus)) return null;
  const isTabbedTo = focus.matches?.("button, input, summary, a") && player.isTabbing;
  return event.key === " " && isTabbedTo ? null : KEYS[event.key];
}
