// The player: a cursor over frames that Python has made (views/learn/film.py).

/**
 * `onStep(step)` is told where the cursor goes; the host answers with `load` if that
 * step is in another part of the film. `onCompare` is optional. A player that `hasPage` fills the
 * window and takes its keys; any other takes keys only while the focus is inside it.
 */
function makePlayer(root, { onStep, onCompare, hasPage }) {
  let film, playing;
  let [step, inspected, showsTarget] = [0, null, false];
  const drawnFor = new Map();

  const frameInHand = () => film.frames[step - film.first];
  const following = (steps) => steps.find((each) => each > step);
  const preceding = (steps) => steps.findLast((each) => each < step);
  const jump = (where) => (wanted) => {
    stop();
    goTo(where(wanted) ?? step);
  };
  const act = {
    first: jump(() => 0),
    back: jump(() => step - 1),
    forward: jump(() => step + 1),
    last: jump(() => Infinity),
    nextSplit: jump(() => following(film.splits)),
    previousSplit: jump(() => preceding(film.splits)),
    nextOutput: jump(() => following(film.outputSteps) ?? Infinity),
    previousOutput: jump(() => preceding(film.outputSteps) ?? 0),
    goTo: jump((wanted) => wanted),
    play: () => (playing ? act.goTo(step) : play(step === film.last ? 0 : step + 1)),
    target() {
      showsTarget = !showsTarget;
      show();
    },
  };

  const transport = makeTransport(act);
  const sentence = html("p", { class: "sentence", role: "status" });
  const lines = html("ol", { class: "lines", "aria-label": "The algorithm" });
  const reveal = html("button", { class: "screen-only", title: "Key: T", onclick: act.target });
  const [stage, legend] = [html("div", { class: "body", tabindex: 0 }), footnote()];
  const save = saver("learned network", () => learnedRows(film, frameInHand()));
  reveal.textContent = "Show the target";
  const parts = [heading("Learned so far", reveal), save, stage, legend];
  const network = html("section", { class: "card learned" }, parts);
  const side = html("section", { class: "card side" });
  const panels = [lines, sentence, network, side, transport.element];
  const screen = html("div", { class: "screen" }, panels);
  fill(marked(root, { player: true, whole: hasPage }), { tabindex: -1 }, [screen]);

  function goTo(wanted) {
    const before = step;
    [step, inspected] = [Math.max(0, Math.min(film.last, wanted)), null];
    show();
    if (step !== before) onStep(step, film.part);
  }

  function play(next) {
    const onward = () => play(frameInHand() ? step + 1 : step);
    playing = next < film.last && setTimeout(onward, transport.pause());
    goTo(next);
  }

  function stop() {
    clearTimeout(playing);
    playing = false;
  }

  /** Most steps leave a panel as it is. `facts` are all that this one's content depends on. */
  function redraw(panel, facts, draw) {
    const now = JSON.stringify(facts);
    if (drawnFor.get(panel) !== now) panel.replaceChildren(...draw().filter(Boolean));
    drawnFor.set(panel, now);
  }

  function show() {
    const frame = frameInHand();
    const hadFocus = root.matches(":focus-within");
    transport.show(film, step, frame, Boolean(playing));
    root.ariaBusy = !frame;
    if (!frame) return;
    Object.assign(root.dataset, { step, lead: frame.lead });
    screen.style.setProperty("--was", frame.splitFrom ?? "");
    const flag = frame.flag && html("b", { class: "flag" }, frame.flag);
    sentence.replaceChildren(html("span", {}, flag, frame.sentence));
    const line = ([id, text]) =>
      html("li", { "aria-current": id === frame.line ? "step" : null }, text);
    redraw(lines, frame.line, () => film.lines.map(line));
    showLearned(frame);
    if (frame.note) redraw(side, step, () => drawNote(frame.note, act.goTo, onCompare));
    else if (frame.round) showRound(frame);
    else showBlocks(frame);
    // A step may take away the button that had the focus, and the keys would go with it.
    if (hadFocus && !root.matches(":focus-within")) root.focus({ preventScroll: true });
  }

  function showLearned(frame) {
    reveal.hidden = !film.hasTarget || !film.stage || Boolean(frame.isLast);
    reveal.ariaPressed = showsTarget;
    const isOverlaid =
      film.hasTarget && Boolean(film.stage) && (showsTarget || Boolean(frame.isLast));
    const { picture, output, block, lit, line, isLast } = frame;
    redraw(stage, [picture, output, block, lit, line, isLast, isOverlaid], () => [
      drawLearned(film, frame, isOverlaid),
    ]);
    if ((!film.stage || film.stage.typeScale) && output !== null)
      stage.scrollLeft = (stage.scrollWidth * output) / film.outputs - stage.clientWidth / 2;
    legend.textContent = isOverlaid
      ? "Laid over the target, the hidden network. Dashed: not found. ✕: wrong."
      : film.stage && "○ input, lettered by block   □ output   ▣ asked about   ? being added";
  }

  function showBlocks(frame) {
    const picture = film.pictures[frame.picture];
    const weights = film.weighted ? "; S(Y, η), those with that weight" : "";
    redraw(side, [frame.picture, frame.block, frame.splitFrom], () => [
      heading("Blocks: inputs that are wired alike so far"),
      saver("blocks", () => blockRows(picture)),
      html("div", { class: "body", tabindex: 0 }, drawBlocks(picture, frame)),
      footnote(`A block's name singles it out. S(Y) is the parents of Y${weights}.`),
    ]);
    const [body, asked] = [side.querySelector(".body"), side.querySelector(".asked")];
    body.scrollTop = asked ? asked.offsetTop - body.clientHeight / 3 : body.scrollHeight;
  }

  function showRound(frame) {
    const round = film.rounds[frame.round];
    const wanted = inspected ?? (frame.over ? round.chosen : frame.answered - 1);
    const inHand =
      round.candidates.find(({ index }) => index === wanted) ?? round.candidates.at(-1);
    const inspect = (index) => {
      inspected = index;
      show();
      side.querySelector("[aria-current]").focus({ preventScroll: true });
    };
    const compare = () => onCompare({ round: frame.round, index: inHand.index });
    const polynomials = onCompare && film.hasTarget && link("Polynomials", compare);
    const hasErred = round.erred && frame.over;
    const right =
      round.right === null
        ? "No candidate is right: the target is not as the learner was told."
        : link(`The right one is candidate ${round.right + 1}.`, () => inspect(round.right));
    const reason = html("p", { class: "reason" }, `${inHand.reason} `, hasErred && right);
    const evidence = drawEvidence(film, round, inHand, hasErred);
    const band = film.band ? ` Grey: ${film.band}.` : "";
    redraw(side, [step, inHand.index], () => [
      heading(`Candidates on ${round.title}`, polynomials),
      saver("candidates", () => evidenceRows(round)),
      drawCandidates(round, frame, inHand, film.weighted, inspect),
      html("div", { class: "body evidence", tabindex: 0 }, reason, evidence),
      footnote(`Click one. Blue edges are the guess; + is a fresh input.${band}`),
    ]);
  }

  const listening = new AbortController();
  const listen = (type, listener) =>
    (hasPage ? document : root).addEventListener(type, listener, {
      signal: listening.signal,
      capture: true,
    });
  listen("pointerdown", () => (root.isTabbing = false));
  listen("keyup", ({ key }) => (root.isTabbing ||= key === "Tab"));
  listen("keydown", (event) => {
    const action = root.isConnected && act[actionOf(event, root)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation(); // or a notebook would take the key too
    action();
  });
  // The window's height is the player's, but for what stands above it.
  const fit = () => root.style.setProperty("--above", `${topOnPage(root)}px`);
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  if (hasPage) sizes.observe(root);

  return {
    /** Take a film or a part of one. Data with no frames say that those in hand are still right. */
    load(next) {
      if (hasPage) fit();
      if (next.part === film?.part && next.start === step && film) return;
      if (next.run !== film?.run) stop();
      [film, step, inspected] = [next.frames ? next : film, next.start, null];
      drawnFor.clear();
      show();
    },
    close() {
      stop();
      listening.abort();
      sizes.disconnect();
    },
  };
}

/** How far down an element stands when nothing is scrolled. */
function topOnPage(element) {
  let top = element.getBoundingClientRect().top;
  for (let up = element; up; up = up.parentNode ?? up.host) top += up.scrollTop ?? 0;
  return top;
}

/** `data.page` is "app" or "file" where the player is all of a page. A file's address has the step. */
export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const root = rootOf(parentElement);
  const isFile = data.page === "file";
  root.player ??= makePlayer(root, {
    onStep(step, part) {
      clearTimeout(root.noting);
      if (isFile) root.noting = setTimeout(() => location.replace(`#${step}`), 200);
      else setStateValue("step", { step, part });
    },
    onCompare: data.page === "app" && ((what) => setTriggerValue("compare", what)),
    hasPage: Boolean(data.page),
  });
  const noted = isFile && Number.parseInt(location.hash.slice(1), 10);
  root.player.load(
    isFile && noted >= 0 && noted <= data.last ? { ...data, start: noted } : data,
  );
  return root.player.close;
}
