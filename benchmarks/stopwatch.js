// Runs in the page before anything else, so that no time is spent on messages to Playwright.

window.stopwatch = (() => {
  const PROGRESS = "[data-testid^=stSpinner], [data-testid=stProgress], [data-testid=stSkeleton]";
  const UNFINISHED = "[data-testid=stSkeleton], .stPlotlyChart:not(:has(.main-svg))";
  const STILL_FRAMES = 5;
  let [start, hasHeard, hasChanged] = [0, false, false];

  for (const type of ["pointerup", "keydown", "change"])
    addEventListener(type, ({ timeStamp }) => ([start, hasHeard] = [timeStamp, false]), true);
  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", () => (hasHeard = hasChanged = true));
    }
  };
  // It cannot see into components, so their animations are no change.
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => (hasChanged = true)).observe(document, changes);

  /** Call it as a frame begins: the message arrives once that frame is painted. */
  function painted() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    return new Promise((done) => (port1.onmessage = () => done(performance.now())));
  }

  function isOnPage(selector) {
    const hosts = [...document.querySelectorAll(".stBidiComponent *")];
    return [document, ...hosts.map((host) => host.shadowRoot)].some((scope) =>
      scope?.querySelector(selector),
    );
  }

  const isIdle = () =>
    document.querySelector("[data-test-script-state=notRunning]:not([data-unanswered])") &&
    !document.querySelector(UNFINISHED);

  /** An `Answer` of browser.py, counted from the last input, or from navigation. */
  async function answer(sign) {
    let [ends, progress, shown] = [[], null, null];
    hasHeard = false;
    for (const late = performance.now() + 30000; performance.now() < late;) {
      await new Promise(requestAnimationFrame);
      const isShown = hasHeard && isOnPage(sign);
      const isReady = isShown && isIdle();
      if (hasChanged || !isReady) [ends, hasChanged] = [[], false];
      const elapsed = ((await painted()) - start) / 1000;
      if (isShown) shown ??= elapsed;
      if (hasHeard && document.querySelector(PROGRESS)) progress ??= elapsed;
      if (isReady && ends.push(elapsed) > STILL_FRAMES) return [ends[0], progress, shown];
    }
    throw new Error(`The page did not answer with ${sign}.`);
  }

  /** When a spinner next appears, counted from the last input. It never answers if none does. */
  async function nextProgress() {
    while (!document.querySelector(PROGRESS)) await new Promise(requestAnimationFrame);
    return ((await painted()) - start) / 1000;
  }

  return { answer, nextProgress, painted, inputTime: () => performance.timeOrigin + start };
})();
