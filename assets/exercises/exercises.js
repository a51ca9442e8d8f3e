// The Exercises page. The work in hand changes here at once; Python marks it and keeps it.

function makeDesk(root) {
  const sentence = html("p", { class: "sentence", role: "status" });
  const announcement = html("p", { class: "unseen", role: "status" });
  const screen = html("div", { class: "sheet" }, sentence);
  let view, shown, send;
  let [waiting, serial, isPressed] = [[], 0, false];
  root.classList.add("player", "desk");
  root.replaceChildren(screen, announcement);

  const desk = {
    load(next, sender) {
      if (next.cue !== view?.cue) {
        Object.assign(desk, { work: next.work, earlier: [], hand: { held: null, pen: 1 } });
      }
      [view, send, serial] = [next, sender, Math.max(serial, next.done)];
      waiting = waiting.filter((action) => action.serial > next.done);
      root.setAttribute("aria-busy", waiting.length > 0);
      catchUp();
    },
    act(what, value = "") {
      waiting = [...waiting, { do: what, value, cue: view.cue, serial: ++serial }];
      send(waiting);
      root.setAttribute("aria-busy", true);
      show();
    },
    change(work, what = "work") {
      desk.earlier.push(desk.work);
      desk.work = work;
      desk.act(what, work);
    },
    undo() {
      desk.work = desk.earlier.pop();
      desk.act("work", desk.work);
    },
    hold(changes) {
      Object.assign(desk.hand, changes);
      show();
    },
  };

  /** A new drawing would end a drag or swallow a click, so it waits for the release. */
  function catchUp() {
    const gist = (each) => JSON.stringify({ ...each, work: null, done: null });
    if (!isPressed && gist(view) !== gist(shown)) show();
  }

  function show() {
    const focused = root.getRootNode().activeElement?.dataset.id;
    const scrolled = [...screen.querySelectorAll(".body, .terms")].map((each) => each.scrollTop);
    const warning = view.warning && !view.target && html("b", { class: "flag" }, view.warning);
    const words = html("span", {}, warning, withSubscripts(view.sentence));
    if (words.textContent !== sentence.textContent) sentence.replaceChildren(words);
    while (sentence.nextSibling) sentence.nextSibling.remove();
    screen.append(...(view.board ? drawGame : drawQuiz)(view, desk));
    if (shown?.cue === view.cue) {
      screen.querySelectorAll(".body, .terms").forEach((each, n) => (each.scrollTop = scrolled[n]));
    }
    screen.querySelector(`[data-id="${focused}"]`)?.focus({ preventScroll: true });
    const verdict = view.answer ? [view.verdict, ...view.lines].join(" ") : "";
    if (verdict !== announcement.textContent) announcement.textContent = verdict;
    shown = view;
  }

  function release() {
    isPressed = false;
    setTimeout(catchUp);
  }

  const listeners = {
    onpointerdown: (event) => (isPressed = !event.button && !event.target.closest("select")),
    onpointerup: release,
    onpointercancel: release,
    onpointerleave: release,
  };
  fill(root, listeners, []);
  return desk;
}

export default function ({ data, parentElement, setStateValue }) {
  const root = rootOf(parentElement);
  root.desk ??= makeDesk(root);
  root.desk.load(data, (actions) => setStateValue("actions", actions));
}
