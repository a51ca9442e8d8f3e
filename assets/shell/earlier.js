// The way back to a network that another has replaced. Python keeps the list (pages/ui/earlier.py).
// A refresh empties its session, so the tab keeps the links of the user's own as well.

const EARLIER_KEY = "noisyor-earlier-networks";
const MOST_STORED = 30;

/** Python's list, then what the tab has kept from its earlier sessions. */
function earlierNetworks({ earlier, host: { session }, broughtBack }) {
  const stored = JSON.parse(sessionStorage.getItem(EARLIER_KEY)) ?? [];
  const older = stored.filter((each) => each.session !== session && each.id !== broughtBack);
  const all = [...earlier.map((each) => ({ ...each, session })), ...older];
  const linked = all.filter(({ link }) => link).slice(0, MOST_STORED);
  sessionStorage.setItem(EARLIER_KEY, JSON.stringify(linked));
  return all.toSorted((one, other) => other.isOwn - one.isOwn);
}

function thumbnail(edges) {
  const line = ([x1, x2, opacity]) => svg("line", { x1, y1: 2, x2, y2: 30, opacity });
  return svg("svg", { viewBox: "0 0 64 32", "aria-hidden": true }, edges.map(line));
}

function earlierMenu(networks, bringBack) {
  const choice = (each) => {
    const time = new Date(each.time * 1000).toLocaleTimeString();
    const words = [each.title, html("small", { class: "muted" }, `${each.details} · ${time}`)];
    const parts = [thumbnail(each.edges), html("span", {}, words)];
    return html("button", { onclick: () => bringBack(each) }, parts);
  };
  return [
    html("b", {}, "Bring back a network, with its settings"),
    html("div", { class: "earlier" }, networks.map(choice)),
  ];
}
