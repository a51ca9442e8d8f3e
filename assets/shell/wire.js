// Carries the outbox (outbox.js) to Python, and keeps a change of page from overtaking it.

const PAGE_LINKS =
  "[data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink], " +
  "[data-testid=stSidebarNavLink], [data-testid=stPageLink-NavLink]:not([target=_blank])";
const OVERDUE_MS = 6000;
const UNANSWERED =
  "The server has not answered. Keep this tab open: your last changes wait here, " +
  "and are made when it is back.";

class Wire {
  constructor(root) {
    this.app = document.querySelector("[data-testid=stApp]");
    this.notice = root.appendChild(html("div", { class: "unanswered card", role: "status" }));
    outbox.addEventListener("due", () => this.send());
    outbox.addEventListener("change", () => this.warn());
    // On its return the server may have forgotten the session. A run rebuilds it from the link.
    new MutationObserver(() => {
      this.send();
      this.warn();
    }).observe(this.app, { attributeFilter: ["data-test-connection-state"] });
    for (const type of ["pointerdown", "keydown", "input"]) {
      addEventListener(type, ({ target }) => this.touched(target), true);
    }
    addEventListener("click", (event) => this.holdLink(event), true);
    addEventListener("beforeunload", (event) => this.notice.textContent && event.preventDefault());
  }

  get isConnected() {
    return this.app.dataset.testConnectionState === "CONNECTED";
  }

  receive({ session, done, opened }, setStateValue) {
    const before = this.opened ?? opened;
    Object.assign(this, { opened, setStateValue });
    outbox.answer(session, done);
    // When Python opens a page, Streamlit drops what came with that request or just after it.
    // The browser may name either page by now, so Python is told that these are from the last one.
    if (opened !== before && outbox.waiting.length) this.send({ opened: before, again: opened });
  }

  send(more = {}) {
    if (!this.isConnected) return;
    this.setStateValue("sent", { actions: outbox.waiting, opened: this.opened, ...more });
  }

  warn() {
    const isWaiting = outbox.waiting.length > 0;
    this.app.toggleAttribute("data-unanswered", isWaiting);
    this.notice.textContent = isWaiting && !this.isConnected ? UNANSWERED : "";
    clearTimeout(this.timer);
    if (isWaiting) this.timer = setTimeout(() => (this.notice.textContent = UNANSWERED), OVERDUE_MS);
  }

  touched(target) {
    const isWidget = target.closest?.(".stElementContainer, [role=listbox]");
    if (!isWidget || target.closest(`.stBidiComponent, ${PAGE_LINKS}`)) return;
    outbox.isWidgetTouched = true;
    if (outbox.resting) outbox.hurry(); // so that it comes before the widget's change
  }

  /** A request for another page leaves out this page's widgets, and may replace the one before. */
  async holdLink(event) {
    const link = event.target.closest?.(PAGE_LINKS);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isReplayed = link === this.replayed;
    this.wanted = link;
    if (isReplayed || !(outbox.waiting.length || outbox.isWidgetTouched)) return;
    event.preventDefault();
    event.stopPropagation();
    await outbox.caughtUp();
    if (this.wanted !== link) return;
    const alike = [...document.querySelectorAll(PAGE_LINKS)].find(({ href }) => href === link.href);
    this.replayed = link.isConnected ? link : alike;
    this.replayed?.click();
    this.replayed = null;
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const wire = (outbox.wire ??= new Wire(rootOf(parentElement)));
  rootOf(parentElement).append(wire.notice);
  wire.receive(data, setStateValue);
}
