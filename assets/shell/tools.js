// The way back, Copy link, Present, and the clicker. Presenting is the document in full screen:
// see shell.css.

const CLICKS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const NOTICE_MS = 5000;
const PICKED = "[role=option], [role=radio], :fullscreen .stSlider";
const RELEASE_MS = 60; // Streamlit first hands the focus back to the control

/** A choice made with the mouse keeps the focus, and would take the clicker's keys for itself. */
function releaseKeys(picked) {
  const focus = document.activeElement;
  if (picked && !focus.closest(".stMultiSelect, [role=dialog]")) focus.blur();
}

/** The server may have forgotten the session. A run rebuilds it from the link, before any edit. */
function onReconnection(listener, signal) {
  const app = document.querySelector('[data-testid="stApp"]');
  const changes = new MutationObserver(
    () => app.dataset.testConnectionState === "CONNECTED" && listener(),
  );
  changes.observe(app, { attributeFilter: ["data-test-connection-state"] });
  signal.addEventListener("abort", () => changes.disconnect());
}

class Tools {
  constructor(root, signal) {
    const copy = html("button", { onclick: () => this.copyLink() }, "Copy link");
    const title = "Full screen, in large type (F)";
    this.present = html("button", { title, onclick: () => this.togglePresenting() });
    this.present.hidden = !document.fullscreenEnabled;
    this.back = html("button", { onclick: () => this.offerEarlier() });
    this.notice = html("div", { class: "notice card", role: "status" });
    root.append(html("div", { class: "row buttons" }, this.back, copy, this.present), this.notice);
    this.labelPresent();

    const listen = (type, listener) => document.addEventListener(type, listener, { signal });
    listen("fullscreenchange", () => {
      this.labelPresent();
      this.tell(document.fullscreenElement ? [this.data.aboutPresenting] : [], NOTICE_MS);
    });
    listen("pointerdown", (event) => {
      this.isTabbing = false;
      if (!event.composedPath().includes(this.notice)) this.tell([]);
    });
    const released = ({ target }) => setTimeout(releaseKeys, RELEASE_MS, target.closest(PICKED));
    document.addEventListener("pointerup", released, { capture: true, signal });
    onFreeKey((event, focus) => this.pressed(event, focus), signal);
    onReconnection(() => this.send("reconnected", true), signal);
  }

  receive(data, send) {
    this.data = data;
    this.send = send;
    this.earlier = earlierNetworks(data);
    this.back.hidden = !this.earlier.length;
    const words = this.earlier[0]?.isOwn ? "Your network" : "Earlier networks";
    this.back.replaceChildren("↩", html("span", { class: "wordy" }, ` ${words}`));
    this.back.ariaLabel = words;
  }

  offerEarlier() {
    const bringBack = ({ id, link }) => {
      this.tell([]);
      this.send("back", { id, link });
    };
    this.tell(earlierMenu(this.earlier, bringBack));
    this.notice.querySelector("button").focus();
  }

  pressed(event, focus) {
    if (event.key === "Tab") this.isTabbing = true;
    if (event.key === "Escape") this.tell([]);
    if (event.key === "f") this.togglePresenting();
    if (!CLICKS[event.key] || focus.matches("input, [role=slider], [role=radio]")) return;
    // A clicker's space must step even after a mouse click has left the focus on a button.
    if (event.key === " " && this.isTabbing && focus.matches("button, summary, a")) return;
    const click = new CustomEvent("clicker", { detail: CLICKS[event.key], cancelable: true });
    if (!document.dispatchEvent(click)) event.preventDefault();
  }

  togglePresenting() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  }

  labelPresent() {
    this.present.textContent = document.fullscreenElement ? "Stop presenting" : "Present";
  }

  async copyLink() {
    const link = new URL(location.href);
    // The address bar follows the player only once it rests.
    const [player] = findOnPage(".player[data-step]");
    if (player) link.searchParams.set("step", player.dataset.step);
    const field = html("input", { type: "text", readonly: "", "aria-label": "Link", value: link });
    const { aboutLink, isPartial } = this.data;
    const about = html("span", { class: isPartial ? "partial" : null }, aboutLink);
    try {
      await navigator.clipboard.writeText(link.href);
      this.tell([html("b", {}, "Link copied. "), about], isPartial ? null : NOTICE_MS);
    } catch {
      // Browsers keep the clipboard from a page that another machine serves over plain HTTP.
      this.tell([html("b", {}, "Copy this link. "), about, field]);
      field.select();
    }
  }

  tell(content, lasting) {
    clearTimeout(this.timer);
    this.notice.replaceChildren(...content);
    if (lasting) this.timer = setTimeout(() => this.tell([]), lasting);
  }
}

export default hosted(Tools);
