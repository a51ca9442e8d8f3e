// The player: a cursor over frames that Python has made (pages/ui/learn/film.py).

const REST_MS = 200;

let keyHolder = null; // of two players side by side, the one that was touched last

/**
 * `onRest(step)` is told where the cursor comes to rest; the host answers with `load` if that
 * step is in another part of the film. `onCompare` is optional.
 */
function makePlayer(root, { onRest, onCompare, hasPage }) {
  let film, playing, resting;
  let [step, inspected, showsTarget] = [0, null, false];
  const drawnFor = new Map();

  const following = (steps) => steps.find((each) => each > step);
  const preceding = (steps) => steps.findLast((each) => each < step);
  const jump = (where) => () => {
    stop();
    goTo(where() ?? step);
  };
  const act = {
    first: jump(() => 0),
    back: jump(() => step - 1),
    forward: jump(() => step + 1),
    last: jump(() => film.steps - 1),
    nextSplit: jump(() => following(film.splits)),
    previousSplit: jump(() => preceding(film.splits)),
    nextOutput: jump(() => following(film.outputSteps) ?? film.steps - 1),
    previousOutput: jump(() => preceding(film.outputSteps) ?? 0),
    goTo: (where) => jump(() => where)(),
    play: () => (playing ? jump(() => step)() : play(step === film.steps - 1 ? 0 : step + 1)),
    target() {
      showsTarget = !showsTarget;
      show();
    },
  };
  // In the app the shell presents every page. A replay file has only the player.
  if (!onCompare)
    act.present = () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();

  const transport = makeTransport(act);
  const card = (name) => html("section", { class: `card ${name}` });
  const sentence = html("p", { class: "sentence", role: "status" });
  const [round, evidence, note, blocks, code] = ["round", "evidence", "note", "blocks", "code"].map(
    card,
  );
  const reveal = html(
    "button",
    { title: "Show the hidden target (T)", onclick: act.target },
    "Target",
  );
  const [stage, legend] = [html("div", { class: "body" }), html("p", { class: "legend muted" })];
  const learned = card("learned");
  const saveLearned = saver("learned network", () => learnedRows(film, frameInHand()));
  const saveBlocks = saver("blocks", () => bandRows(film, frameInHand()));
  learned.append(heading("Learned so far", reveal), saveLearned, stage, legend);
  root.classList.add("player");
  root.tabIndex = 0;
  root.replaceChildren(
    html(
      "div",
      { class: "screen" },
      sentence,
      learned,
      round,
      evidence,
      note,
      blocks,
      code,
      transport.element,
    ),
  );

  function goTo(wanted) {
    step = Math.max(0, Math.min(film.steps - 1, wanted));
    inspected = null;
    show();
    clearTimeout(resting);
    resting = setTimeout(() => onRest(step), frameInHand() ? REST_MS : REST_MS / 5);
  }

  function play(next) {
    playing =
      next < film.steps - 1 &&
      setTimeout(() => play(frameInHand() ? step + 1 : step), transport.pause());
    goTo(next);
  }

  function stop() {
    clearTimeout(playing);
    playing = false;
  }

  function frameInHand() {
    return film.frames[step - film.first];
  }

  /** Most steps change only a few panels. `facts` are all that this one's content depends on. */
  function redraw(panel, facts, draw) {
    const now = JSON.stringify(facts);
    if (drawnFor.get(panel) !== now) panel.replaceChildren(...draw());
    drawnFor.set(panel, now);
  }

  function show() {
    const frame = frameInHand();
    transport.show(film, step, frame, Boolean(playing));
    root.setAttribute("aria-busy", !frame);
    if (!frame) return;
    root.dataset.step = step;
    sentence.replaceChildren(
      html("span", {}, frame.flag && html("b", { class: "flag" }, frame.flag), frame.sentence),
    );
    showLearned(frame);
    showBlocks(frame);
    showCode(frame);
    note.hidden = !frame.note;
    round.hidden = evidence.hidden = Boolean(frame.note);
    if (frame.note) note.replaceChildren(...drawNote(frame.note, act.goTo, onCompare));
    else showRound(frame);
  }

  function showBlocks(frame) {
    const meaning = `inputs wired alike so far. S(Y) is the parents of Y${film.weighted ? "; S(Y, η), those with that weight" : ""}.`;
    redraw(blocks, [frame.picture, frame.output, frame.block], () => [
      heading(["Blocks", html("span", { class: "muted" }, `: ${meaning}`)]),
      saveBlocks,
      ...drawBands(film, frame),
    ]);
  }

  function showCode(frame) {
    const line = ({ id, depth, text }) =>
      html(
        "li",
        { style: `--depth: ${depth}`, "aria-current": id === frame.line ? "step" : null },
        text,
      );
    redraw(code, frame.line, () => [
      heading(film.algorithm),
      html("ol", { style: `--lines: ${film.lines.length}` }, film.lines.map(line)),
    ]);
  }

  function showLearned(frame) {
    const isOverlaid =
      film.hasTarget && Boolean(film.stage) && (showsTarget || step === film.steps - 1);
    reveal.hidden = !film.hasTarget || !film.stage;
    reveal.setAttribute("aria-pressed", isOverlaid);
    const { picture, output, block, lit, line } = frame;
    redraw(stage, [picture, output, block, lit, line === "rewire", isOverlaid], () => [
      drawLearned(film, frame, isOverlaid),
    ]);
    const overlay =
      step === film.steps - 1
        ? "Laid over the target. Dashed: missing. ✕: wrong."
        : "Dashed: in the target, not found yet.";
    legend.textContent = isOverlaid
      ? overlay
      : film.stage && "○ hidden input, by block   □ output   ▣ asked about   ? new";
  }

  function showRound(frame) {
    const data = film.rounds[frame.round];
    const wanted = inspected ?? (frame.over ? data.chosen : frame.answered - 1);
    const inHand =
      data.candidates.find(({ index }) => index === wanted) ??
      (frame.over ? data.candidates.at(-1) : null);
    showEvidence(frame, data, inHand);
    const page = Math.floor((inHand?.index ?? 0) / CARDS_AT_ONCE);
    const inspect = (index) => {
      inspected = index;
      showRound(frameInHand() ?? frame);
    };
    redraw(round, [frame.round, page], () => [
      heading(`Candidates on ${data.title}`),
      saver("candidates", () => evidenceRows(data, data.candidates)),
      drawCandidates(film, data, page, inspect),
      html(
        "p",
        { class: "legend muted" },
        "Blue edges are the guess; + is a fresh input.",
        html("span", { class: "screen-only" }, " Click one."),
      ),
    ]);
    markCandidates(round.querySelector(".candidates"), data, frame, inHand);
  }

  function showEvidence(frame, data, inHand) {
    const compare =
      inHand &&
      onCompare &&
      film.hasTarget &&
      (() => onCompare({ round: frame.round, index: inHand.index }));
    const link =
      compare &&
      html(
        "button",
        {
          class: "link",
          title: "This candidate against the target, for every p",
          onclick: compare,
        },
        "Polynomials",
      );
    const hint = html(
      "p",
      { class: "muted" },
      "Each candidate predicts how often sets of these outputs are all 0. Step on to test the first.",
    );
    const band = film.band ? ` Grey: ${film.band}.` : "";
    evidence.replaceChildren(
      heading(inHand ? `Evidence on candidate ${inHand.index + 1}` : "Evidence", link),
      inHand ? saver("evidence", () => evidenceRows(data, [inHand])) : "",
      html("div", { class: "body", tabindex: 0 }, inHand ? drawEvidence(film, data, inHand) : hint),
      html("p", { class: "legend muted" }, withSubscripts(`Q_Y = Pr[all of Y are 0].${band}`)),
    );
  }

  const listening = new AbortController();
  const listen = (target, type, listener) =>
    target.addEventListener(type, listener, { signal: listening.signal });
  const followShell = () =>
    root.classList.toggle("presenting", document.fullscreenElement === document.documentElement);
  followShell();
  listen(document, "fullscreenchange", () => {
    followShell();
    show(); // the candidate in hand must be scrolled to in the new layout
  });
  if (!keyHolder?.isConnected) keyHolder = root;
  for (const type of ["pointerdown", "focusin"]) listen(root, type, () => (keyHolder = root));
  listen(document, "pointerdown", () => (root.isTabbing = false));
  listen(document, "keydown", (event) => {
    if (event.key === "Tab") root.isTabbing = true;
    if (!keyHolder.isConnected) keyHolder = root;
    const isOurs = hasPage ? keyHolder === root : event.composedPath().includes(root);
    const action = isOurs && root.isConnected && actionOf(event, root);
    if (!act[action]) return;
    event.preventDefault();
    act[action]();
  });

  return {
    /** Take a film or another part of it. A new cue moves the cursor to the film's start. */
    load(next) {
      const isCued = !film || next.cue !== film.cue;
      const isSame = !isCued && next.first === film.first;
      film = next;
      if (!isSame) drawnFor.clear();
      if (isCued) {
        stop();
        clearTimeout(resting);
        [step, inspected] = [film.start, null];
      }
      if (!isSame) show();
    },
    close() {
      stop();
      clearTimeout(resting);
      listening.abort();
    },
  };
}

function heading(title, extra) {
  return html("header", {}, html("h2", { class: "title" }, title), extra);
}
