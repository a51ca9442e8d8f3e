// The player as a Streamlit component.

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.host = { cue: data.cue, setStateValue, setTriggerValue };
  root.player ??= makePlayer(root, {
    onRest: (step) => root.host.setStateValue("rest", { step, cue: root.host.cue }),
    onCompare: (what) => root.host.setTriggerValue("compare", { ...what, cue: root.host.cue }),
  });
  root.style.setProperty("--room-taken", `${data.height}px`);
  root.player.load(data);
  return () => {
    root.player.close();
    root.remove();
  };
}
