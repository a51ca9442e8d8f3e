// The dials of views/curves.py. Each rests at a place among the values that Python sent.

const STICKY_PIXELS = 4;

class Dials {
  constructor(dials) {
    this.dials = Object.fromEntries(dials.map((dial) => [dial.name, dial]));
    this.place = Object.fromEntries(dials.map(({ name, start }) => [name, start]));
    this.watchers = [];
  }

  value(name) {
    return this.dials[name].values[this.place[name]];
  }

  text(name) {
    return this.dials[name].texts[this.place[name]];
  }

  onMove(hear) {
    this.watchers.push(hear);
  }

  /** Calls show(each dial's place) now and after every move. */
  watch(show) {
    this.onMove(() => show(this.place));
    show(this.place);
  }

  move(name, place) {
    if (place === this.place[name]) return;
    this.place[name] = place;
    for (const hear of this.watchers) hear(name);
  }

  /** Moves to the value that lies fewest pixels away. */
  moveNear(name, distances) {
    for (const place of this.dials[name].sticky) distances[place] -= STICKY_PIXELS;
    this.move(name, distances.indexOf(Math.min(...distances)));
  }

  /** A slider, with its value beside it in `box` or else as text. */
  control(name, box = html("output", { "aria-live": "off" })) {
    const { label, values } = this.dials[name];
    const slider = html("input", {
      type: "range",
      max: values.length - 1,
      "aria-label": label,
      oninput: () => this.move(name, slider.valueAsNumber),
    });
    this.watch(() => {
      slider.value = this.place[name];
      box.value = this.text(name);
      slider.setAttribute("aria-valuetext", box.value);
    });
    return html("div", { class: "dial screen-only" }, html("span", {}, label), slider, box);
  }

  /** A `curves_view`'s sliders and the sentences that follow them. `boxOf` is for `control`. */
  element({ dials, words }, boxOf = () => undefined) {
    const sentence = ({ dial, texts }) =>
      this.live("p", { "data-words": dial, role: "status" }, (at) => withSubscripts(texts[at[dial]]));
    const sliders = dials.map(({ name }) => this.control(name, boxOf(name)));
    return html("div", { class: "dials" }, sliders, words.map(sentence));
  }

  /** An element that holds read(each dial's place): text, elements or a list of them. */
  live(tag, attributes, read) {
    const element = html(tag, attributes);
    this.watch((place) => element.replaceChildren(...html("span", {}, read(place)).childNodes));
    return element;
  }
}
