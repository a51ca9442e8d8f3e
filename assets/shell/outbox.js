// What the user has done in any view and Python has not yet answered, in order.
// pages/ui/component.py is the other end, and wire.js joins the two.

const REST_MS = 250;
const LAST_VIEW = "tools"; // the shell shows it after the page

class Outbox extends EventTarget {
  waiting = [];
  serial = Date.now();

  /** A position, unlike an action, replaces the one before it and is sent once the hand rests. */
  post(action, isPosition = false) {
    const last = this.waiting.at(-1);
    if (isPosition && last?.view === action.view && last.name === action.name) this.waiting.pop();
    this.waiting.push({ ...action, serial: ++this.serial });
    clearTimeout(this.resting);
    if (isPosition) this.resting = setTimeout(() => this.hurry(), REST_MS);
    else this.hurry();
    this.tell("change");
    return this.serial;
  }

  hurry() {
    this.resting = clearTimeout(this.resting);
    this.tell("due");
  }

  answer(session, done) {
    this.session = session;
    this.waiting = this.waiting.filter((each) => each.session !== session || each.serial > done);
    this.tell("change");
  }

  /** A restarted server has rebuilt the page from the link, and can now take what has waited. */
  readdress(session) {
    if (this.waiting.every((each) => each.session === session)) return;
    this.waiting = this.waiting.map((each) => ({ ...each, session, about: null }));
    this.tell("due");
  }

  /** Resolves once all that the user has done so far is made, and is in the address bar. */
  async caughtUp() {
    if (!this.waiting.length && !this.isWidgetTouched) return;
    this.isWidgetTouched = false;
    // Every request carries the widgets' values, so the answer to an empty action covers them.
    const serial = this.post({ view: null, session: this.session });
    while (this.waiting.some((each) => each.serial <= serial)) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  tell(type) {
    this.dispatchEvent(new Event(type));
  }
}

const outbox = (globalThis.noisyorOutbox ??= new Outbox());

/** A viewer's function as a Streamlit component. The view is `aria-busy` until it is answered. */
function throughOutbox(show) {
  return ({ data, parentElement }) => {
    const { view, session, about, answered } = data.host;
    const seat = (parentElement.seat ??= { posted: 0 });
    const mark = (isBusy) => parentElement.querySelector(".root")?.setAttribute("aria-busy", isBusy);
    const poster = (isPosition) => (name, value = null) => {
      const action = { view, session: seat.session, about: seat.about, name, value };
      seat.posted = outbox.post(action, isPosition);
      mark(true);
    };

    if (view === LAST_VIEW) outbox.readdress(session);
    if (session !== seat.session) {
      seat.posted = outbox.waiting.findLast((each) => each.view === view)?.serial ?? 0;
      Object.assign(seat, { session, about: seat.session && about });
    }
    if (about !== seat.about || answered >= seat.posted) {
      seat.about = about;
      const posters = { setStateValue: poster(true), setTriggerValue: poster(false) };
      seat.close = show({ data, parentElement, ...posters });
      mark(answered < seat.posted);
    }
    // Streamlit also calls this when newer data overtake these, though the view stays.
    return () => parentElement.isConnected || seat.close?.();
  };
}
