// Stands unseen in a popover, and so is on the page exactly while that is open.

export default function ({ parentElement, setTriggerValue }) {
  if (!parentElement.isReported) setTriggerValue("open", true);
  parentElement.isReported = true;
  return () => setTriggerValue("open", false);
}
