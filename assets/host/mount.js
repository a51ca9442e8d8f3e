// Shows a view outside Streamlit, in a shadow root as Streamlit does.

/** Returns a function that shows other data. `report` hears what the view would tell Python. */
function mountView({ style, show }, element, data, report = () => {}) {
  const parentElement = element.attachShadow({ mode: "open" });
  parentElement.appendChild(document.createElement("style")).textContent = style;
  const update = (next) =>
    show({ data: next, parentElement, setStateValue: report, setTriggerValue: report });
  update(data);
  return update;
}
