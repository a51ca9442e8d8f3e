// A term or a symbol explains itself on hover, on focus and on a tap. Needs frames.js.

const HOVER_PAUSE = 250; // milliseconds, so that a pointer on its way opens nothing

function explainTerms(root, { terms, symbols }) {
  const tip = root.appendChild(html("div", { id: "gloss", role: "tooltip", hidden: "" }));
  let [explained, timer] = [null, null];
  const meaningOf = (element) => terms[element?.dataset.term ?? symbols[element?.dataset.symbol]];

  const show = (element) => {
    clearTimeout(timer);
    explained?.removeAttribute("aria-describedby");
    explained = meaningOf(element) ? element : null;
    tip.hidden = !explained;
    if (!explained) return;
    explained.setAttribute("aria-describedby", tip.id);
    tip.replaceChildren(built(meaningOf(explained)));
    const [word, page] = [explained, root].map((each) => each.getBoundingClientRect());
    const zoom = page.width / root.offsetWidth; // the app enlarges a page that is presented
    const left = (word.left - page.left) / zoom - 16;
    const isLow = word.bottom + zoom * tip.offsetHeight + 12 > innerHeight;
    const edge = ((isLow ? word.top : word.bottom) - page.top) / zoom;
    tip.style.left = `${Math.max(4, Math.min(left, root.offsetWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${isLow ? edge - tip.offsetHeight - 4 : edge + 4}px`;
  };
  const termAt = ({ target }) => target.closest("[data-term], [data-symbol]");
  const soon = (element) => {
    clearTimeout(timer);
    timer = setTimeout(show, HOVER_PAUSE, element);
  };

  root.addEventListener("pointermove", (event) => {
    if (tip.contains(event.target)) clearTimeout(timer);
    else soon(termAt(event));
  });
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show(null));
  root.addEventListener("focusin", (event) => show(termAt(event)));
  root.addEventListener("focusout", () => show(null));
  root.addEventListener("click", (event) => show(event.target.closest("summary") ?? termAt(event)));
  root.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
}
