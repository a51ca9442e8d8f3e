// Brings chapters to life. The app sends their HTML, and a static page has it already.
/* global GUESTS -- chapters.py writes it */

function enliven(root, data) {
  for (const [name, content] of Object.entries(data.figures ?? {})) {
    const figure = root.querySelector(`#figure-${name}`);
    if (!content.viewer) showFigure(figure, content);
    else mountView(GUESTS[content.viewer], figure.querySelector(".stage"), content.data);
  }
  if (data.terms) explainTerms(root, data);
}

/** In the app each run of chapters is in a shadow root, where a link's # cannot reach. */
function goTo(id) {
  for (const host of document.querySelectorAll(".stBidiComponent *")) {
    const place = host.shadowRoot?.querySelector(".article")?.getRootNode().getElementById(id);
    place?.scrollIntoView();
    if (place) fill(place, { tabindex: -1 }, []).focus({ preventScroll: true });
  }
}

/** An app: link becomes a real address, so that it can also be opened in another tab. */
function hearLinks(root) {
  for (const link of root.querySelectorAll('a[href^="app:"]')) {
    link.dataset.opens = link.getAttribute("href").replace("app:", "");
    link.href = `./${link.dataset.opens.replace(/^manual/, "glossary")}`;
  }
  for (const link of root.querySelectorAll('a[href^="http"]')) link.target = "_blank";
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-opens], a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { opens } = link.dataset;
    if (opens) root.report("open", { link: opens, chapter: link.closest("section").id });
    else goTo(link.hash.slice(1));
  });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  if (!data.html) return enliven(root, data);
  root.report = setTriggerValue;
  if (!root.matches(".article")) {
    root.classList.add("article");
    root.innerHTML = data.html;
    hearLinks(root);
    enliven(root, data);
  }
  if (data.go && data.go.serial !== root.went) {
    root.went = data.go.serial;
    requestAnimationFrame(() => goTo(data.go.chapter));
  }
}
