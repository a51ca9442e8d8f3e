// The player as a Streamlit component.

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.host = { cue: data.cue, setStateValue, setTriggerValue };
  // Steps taken just before leaving the page are never reported, so the window keeps the last.
  const leftAt = (window.playersLeftAt ??= {});
  const start = (root.player ? null : leftAt[data.cue]) ?? data.start;
  root.player ??= makePlayer(root, {
    onRest: (step) => root.host.setStateValue("rest", { step, cue: root.host.cue }),
    onCompare:
      data.host === "app" &&
      ((what) => root.host.setTriggerValue("compare", { ...what, cue: root.host.cue })),
    hasPage: Boolean(data.host),
  });
  root.style.setProperty("--room-taken", `${data.height ?? 24}px`);
  root.player.load({ ...data, start });
  if (start !== data.start) setStateValue("rest", { step: start, cue: data.cue });
  return () => {
    leftAt[root.host.cue] = Number(root.dataset.step);
    root.player.close();
    root.remove();
  };
}
