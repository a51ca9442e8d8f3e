// The player's buttons, scrubber and keys.

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.500 2.500 12 4 8 8l4 4-1.500 1.500L5 8z",
  forward: "M5.500 2.500 4 4l4 4-4 4 1.500 1.500L11 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2.500v11L13 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};
const PACES = { Slow: 2200, Steady: 1000, Brisk: 400, Fast: 100 };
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
  f: "present",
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
  const button = (action, label, keys, ...content) =>
    html(
      "button",
      { "aria-label": label, title: `${label} (${keys})`, onclick: () => act[action]() },
      content,
    );
  const buttons = {
    first: button("first", "First step", "Home", icon("first")),
    back: button("back", "Back", "← or Page Up", icon("back")),
    forward: button("forward", "Forward", "→, Page Down or space", "Step", icon("forward")),
    last: button("last", "Last step", "End", icon("last")),
    play: button("play", "Play", "P"),
    nextSplit: button("nextSplit", "Next split", "S; Shift+S goes back", "Next split"),
    nextOutput: button("nextOutput", "Next output", "O; Shift+O goes back", "Next output"),
  };
  buttons.forward.classList.add("primary");
  const paces = Object.entries(PACES).map(([name, ms]) =>
    html("option", { value: ms, selected: name === "Steady" ? "" : null }, name),
  );
  const pace = html("select", { "aria-label": "Speed", onchange: () => pace.blur() }, paces);
  const scrubber = html("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => act.goTo(scrubber.valueAsNumber),
  });
  const count = html("span", {
    class: "count",
    title: "An SEQ asks whether one candidate is right",
  });
  const { first, back, forward, last, play, nextSplit, nextOutput } = buttons;
  const present =
    document.fullscreenEnabled &&
    act.present &&
    button("present", "Present", "F: full screen", "Present");
  const element = html(
    "div",
    { class: "transport row" },
    first,
    back,
    forward,
    last,
    play,
    pace,
    nextSplit,
    nextOutput,
    scrubber,
    count,
    present,
  );

  function show(film, step, frame, isPlaying) {
    scrubber.max = film.steps - 1;
    scrubber.value = step;
    scrubber.setAttribute("aria-valuetext", `Step ${step} of ${film.steps - 1}`);
    // Not "disabled": a button that loses the focus would take the keys with it.
    const idle = (buttons, isIdle) =>
      buttons.forEach((each) => each.setAttribute("aria-disabled", isIdle));
    idle([first, back], step === 0);
    idle([forward, last, nextOutput], step === film.steps - 1);
    idle([nextSplit], !film.splits.some((split) => split > step));
    const label = isPlaying ? "Pause" : "Play";
    if (play.textContent !== label) {
      play.replaceChildren(icon(label.toLowerCase()), label);
      play.setAttribute("aria-label", label);
    }
    if (frame)
      count.textContent = `${frame.queries.toLocaleString("en")} of ${film.queries.toLocaleString("en")} SEQs`;
  }

  return { element, show, pause: () => Number(pace.value) };
}

/** The action for a key, unless the key belongs to whatever has the focus. */
function actionOf(event, player) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return null;
  const [focus] = event.composedPath();
  if (
    focus.closest?.("textarea, select, [role=dialog], [role=slider], [role=listbox], [role=menu]")
  )
    return null;
  if (focus.matches?.("input:not([type=radio], [type=checkbox])") && !player.contains(focus))
    return null;
  // A clicker's space must step even after a mouse click has left the focus on a button.
  if (event.key === " " && focus.matches?.("button, input, summary, a") && player.isTabbing)
    return null;
  return KEYS[event.key] ?? null;
}
