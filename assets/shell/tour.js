// The tour's bar. Python has the stops (pages/ui/tour); this shows one and points at its subject.

const TURNS = { PageDown: 1, PageUp: -1 };
const LOOK_MS = 120;
const SETTLING_LOOKS = 25; // a page's parts arrive one by one, so a stop is set up for a while
const OWN_LINK = "noisyor-before-tour";
const RING = { outline: "3px solid var(--tour-ring)", outlineOffset: "1px" };

/** Q_Y with its subscript. */
function typeset(text) {
  return text.split(/_(Y)/).map((part, n) => (n % 2 ? html("sub", {}, part) : part));
}

class Tour {
  constructor(root, signal) {
    this.ringed = [];
    this.heading = html("h2");
    this.place = html("span", { class: "muted" });
    this.dots = html("nav", { "aria-label": "Stops of the tour" });
    this.words = html("div", { class: "told", "aria-live": "polite" });
    this.back = html("button", { title: "Page Up", onclick: () => this.turn(-1) }, "Back");
    const onward = () => (this.isLast ? this.leave() : this.turn(1));
    this.next = html("button", { class: "primary", title: "Page Down", onclick: onward });
    const title = "Back to the network that you had before the tour";
    const leave = html("button", { class: "link leave", title, onclick: () => this.leave() });
    leave.textContent = "Leave the tour";
    const bar = html(
      "section",
      { class: "tour", "aria-label": "Tour" },
      html("header", {}, this.heading, this.place, this.dots),
      this.words,
      html("div", { class: "ways" }, this.back, this.next, leave),
    );
    root.append(bar);

    const pageStyle = document.documentElement.style;
    const sizes = new ResizeObserver(() => {
      const { height } = bar.getBoundingClientRect();
      if (height) pageStyle.setProperty("--tour-height", `${height}px`);
    });
    sizes.observe(bar);
    const looking = setInterval(() => this.point(), LOOK_MS);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      clearInterval(looking);
      this.ring([]);
    });
    const handOver = ({ isTrusted }) => isTrusted && this.looks && (this.looks = SETTLING_LOOKS);
    for (const type of ["pointerdown", "click", "keydown", "wheel"])
      window.addEventListener(type, handOver, { capture: true, signal });
    // On the window, so that these two keys are the tour's before they are the page's.
    onFreeKey((event) => this.pressed(event), signal, window);
  }

  receive(data, send) {
    this.send = send;
    if (data.own) sessionStorage.setItem(OWN_LINK, JSON.stringify(data.own));
    if (JSON.stringify(data) === JSON.stringify(this.data)) return;
    this.data = data;
    this.looks = 0;
    const { number, titles } = data;
    this.isLast = number === titles.length;
    this.heading.replaceChildren(...typeset(titles[number - 1]));
    this.place.textContent = data.place;
    const dot = (title, n) =>
      html("button", {
        title: `${n + 1}. ${title}`,
        "aria-current": n + 1 === number ? "step" : null,
        onclick: () => this.go(n + 1),
      });
    this.dots.replaceChildren(...titles.map(dot));
    const comeBack = html("button", { onclick: () => this.go(number) }, "Back to this stop's page");
    const task = data.isHere ? [html("b", {}, "Try it"), data.task] : comeBack;
    this.words.replaceChildren(
      html("p", {}, typeset(data.idea)),
      html("p", { class: "task" }, task),
    );
    this.back.disabled = number === 1;
    this.next.textContent = this.isLast ? "Finish" : "Next";
    // A change of page builds a new bar, and the keyboard's place would be lost with the old one.
    this[window.tourFocus]?.focus();
  }

  pressed(event) {
    if (!TURNS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    this.turn(TURNS[event.key]);
  }

  turn(by) {
    const number = this.data.number + by;
    if (this.data.titles[number - 1]) this.go(number);
  }

  go(number) {
    window.tourFocus = ["back", "next"].find((way) => this[way].matches(":focus-visible"));
    this.send("go", number);
  }

  leave() {
    this.send("leave", { own: JSON.parse(sessionStorage.getItem(OWN_LINK)) });
    sessionStorage.removeItem(OWN_LINK);
  }

  /** The page comes after the bar and may be redrawn at any time, so this is called over and over. */
  point() {
    if (!document.querySelector('[data-test-script-state="notRunning"]')) return;
    const subjects = this.data.isHere ? findOnPage(this.data.pointsAt) : [];
    this.ring(subjects);
    if (subjects.length && this.looks++ < SETTLING_LOOKS) this.setUp(subjects[0]);
  }

  setUp(subject) {
    for (const [words, isWanted] of Object.entries(this.data.buttons)) {
      const button = findOnPage("button").find((each) => each.textContent.includes(words));
      const isDown = button?.matches("[aria-pressed=true], [aria-expanded=true], [aria-current]");
      if (isDown !== isWanted) button?.click();
    }
    document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
    const { top } = subject.getBoundingClientRect();
    const isSection = subject.getRootNode() === document && top > innerHeight / 2;
    subject.scrollIntoView({ block: isSection ? "start" : "nearest" });
  }

  ring(subjects) {
    for (const old of this.ringed) if (!subjects.includes(old)) old.style.outline = "";
    for (const subject of subjects) Object.assign(subject.style, RING);
    this.ringed = subjects;
  }
}

export default hosted(Tour);
