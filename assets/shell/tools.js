// The way back, Save, Copy link and Present. Presenting is the document in full screen: see
// shell.css.

const NOTICE_MS = 5000;

class Tools {
  constructor(root, signal) {
    const copy = html("button", { onclick: () => this.copyLink() }, "Copy link");
    const title = "Full screen, in large type (F)";
    this.present = html("button", { title, onclick: () => this.togglePresenting() });
    this.present.hidden = !document.fullscreenEnabled;
    this.back = html("button", { onclick: () => this.offerEarlier() });
    this.notice = html("div", { class: "notice card", role: "status" });
    this.save = saveMenu({
      files: () => this.data.offers,
      askFile: (name) => this.send("file", name),
      askPdf: (svg, name) => this.send("pdf", { svg, name }),
    });
    this.save.addEventListener("click", (event) => this.holdFigure(event), true);
    this.fetched = new Set();
    const buttons = [this.back, this.save, copy, this.present];
    root.append(html("div", { class: "row buttons" }, buttons), this.notice);
    this.labelPresent();

    const listen = (type, listener) => document.addEventListener(type, listener, { signal });
    listen("fullscreenchange", () => {
      this.labelPresent();
      this.tell(document.fullscreenElement ? [this.data.aboutPresenting] : [], NOTICE_MS);
    });
    listen("pointerdown", (event) => {
      if (!event.composedPath().includes(this.notice)) this.tell([]);
    });
    listen("keydown", ({ key }) => key === "Escape" && this.tell([]));
    new Keys(() => this.togglePresenting(), signal);
  }

  receive(data, send) {
    this.data = data;
    this.send = send;
    this.earlier = earlierNetworks(data);
    this.back.hidden = !this.earlier.length;
    const words = this.earlier[0]?.isOwn ? "Your network" : "Earlier networks";
    this.back.replaceChildren("↩", html("span", { class: "wordy" }, ` ${words}`));
    this.back.ariaLabel = words;
    this.save.refresh();
    for (const file of data.ready) this.fetchFile(file);
    // The page's other views have their data by now, and draw them within this task.
    const { held } = this;
    if (held) setTimeout(() => held.dispatchEvent(Object.assign(new Event("click"), { held })));
    this.held = null;
  }

  /** A figure is saved only when the page shows all that the user has done. */
  holdFigure(event) {
    if (event.held || !event.target.matches(".figure button")) return;
    event.stopPropagation();
    this.held = event.target;
    this.send("look");
  }

  async fetchFile({ id, name, path }) {
    if (this.fetched.has(id)) return;
    this.fetched.add(id);
    const response = await fetch(`.${path}`).catch(() => null);
    const content = response?.ok && (await response.blob().catch(() => null));
    if (content) download(content, name);
    else this.tell([html("b", { class: "partial" }, `${name} did not arrive. Save it again.`)]);
    this.send("fetched", id);
  }

  offerEarlier() {
    const bringBack = ({ id, link }) => {
      this.tell([]);
      this.send("back", { id, link });
    };
    this.tell(earlierMenu(this.earlier, bringBack));
    this.notice.querySelector("button").focus();
  }

  togglePresenting() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  }

  labelPresent() {
    this.present.textContent = document.fullscreenElement ? "Stop presenting" : "Present";
  }

  async copyLink() {
    const link = outbox.caughtUp().then(() => location.href);
    // Safari lets a page write to the clipboard only during the click, so it gets a promise.
    const text = link.then((href) => new Blob([href], { type: "text/plain" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      this.tellLink("Link copied. ");
    } catch {
      // Browsers keep the clipboard from a page that another machine serves over plain HTTP.
      const attributes = { type: "text", readonly: "", "aria-label": "Link", value: await link };
      const field = html("input", attributes);
      this.tellLink("Copy this link. ", field);
      field.select();
    }
  }

  tellLink(words, field = "") {
    const { aboutLink, isPartial } = this.data;
    const about = html("span", { class: isPartial ? "partial" : null }, aboutLink);
    this.tell([html("b", {}, words), about, field], isPartial || field ? null : NOTICE_MS);
  }

  tell(content, lasting) {
    clearTimeout(this.timer);
    this.notice.replaceChildren(...content);
    if (lasting) this.timer = setTimeout(() => this.tell([]), lasting);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement);
  root.life ??= new AbortController();
  (root.tools ??= new Tools(root, root.life.signal)).receive(data, setTriggerValue);
  return () => root.life.abort();
}
