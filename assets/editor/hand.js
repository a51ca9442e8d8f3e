// Turns clicks and drags on the board into edits. vis-network's own edge mode misses quick drags.

const DRAG_PIXELS = 6;
const REACH = 30;

class Hand {
  constructor(board, editor) {
    this.board = board;
    this.editor = editor;
    this.band = svg("line");
    this.ghost = html("div", { class: "ghost", hidden: "" }, "+");
    const listeners = {
      onpointerdown: (event) => this.pressed(event),
      onpointermove: (event) => this.moved(event),
      onpointerup: (event) => this.released(event),
      onpointercancel: () => this.rest(),
      onpointerleave: () => this.rest(),
      // The browser would move the focus on, away from the text box that a click has opened.
      onmousedown: (event) => this.start && event.preventDefault(),
    };
    fill(board.stage, listeners, [svg("svg", { class: "band" }, this.band), this.ghost]);
  }

  /** Where the pointer is, and on what: a node, an edge, or a free spot in a lane. */
  probe(event) {
    const box = this.board.stage.getBoundingClientRect();
    const pointer = pointerAt(this.board.stage, event);
    const x = ((pointer.x - box.left) * this.board.width) / box.width;
    const y = ((pointer.y - box.top) * this.board.height) / box.height;
    const isInside = x >= 0 && x <= this.board.width && y >= 0 && y <= this.board.height;
    const reach = {
      inputs: y < this.board.y.inputs + BOARD.lane,
      outputs: y > this.board.y.outputs - BOARD.lane,
    };
    const layer = isInside && Object.keys(reach).find((name) => reach[name]);
    const away = (node) => Math.abs(this.board.at(node).x - x);
    const [nearest] = this.board.layer(layer).sort((a, b) => away(a) - away(b));
    const node = nearest && away(nearest) < REACH ? nearest : null;
    const isFree = Boolean(layer) && !node && !this.editor.isFixed(layer);
    return { x, y, layer, node, isFree, place: x / this.board.width };
  }

  edgeAt(event, { x, y }) {
    const label = this.board.stage.getRootNode().elementFromPoint(event.clientX, event.clientY);
    const edge = label?.dataset.from
      ? label.dataset
      : this.board.view.edges[this.board.network.getEdgeAt({ x, y })];
    return edge ? { from: edge.from, to: edge.to } : null;
  }

  pressed(event) {
    if (event.button || event.target.closest(".switches")) return;
    this.start = this.probe(event);
    this.board.stage.setPointerCapture(event.pointerId);
  }

  isDrag(spot) {
    return Math.hypot(spot.x - this.start.x, spot.y - this.start.y) > DRAG_PIXELS;
  }

  moved(event) {
    const spot = this.probe(event);
    const held = this.start?.node;
    const isSliding = held && spot.layer === held.layer;
    this.ghost.hidden = !spot.isFree;
    this.ghost.className = `ghost ${spot.layer}`;
    this.ghost.textContent = isSliding ? "↔" : "+";
    if (spot.layer) put(this.ghost, this.board.at(spot));
    const isOnEdge = !spot.layer && !held && this.edgeAt(event, spot);
    this.board.stage.style.cursor = spot.node ? "grab" : spot.isFree || isOnEdge ? "pointer" : "";
    this.band.style.display = held && !isSliding ? "inline" : "";
    if (!held) return;
    const [from, to] = [this.board.at(held), spot.node ? this.board.at(spot.node) : spot];
    fill(this.band, { x1: from.x, y1: from.y, x2: to.x, y2: to.y }, []);
  }

  released(event) {
    if (!this.start) return;
    const [spot, held] = [this.probe(event), this.start.node];
    const isDrag = this.isDrag(spot);
    this.rest();
    this.board.focus();
    if (isDrag) return held && (spot.node || spot.isFree) && this.dropped(held, spot);
    let chosen = spot.node ? { id: spot.node.id } : this.edgeAt(event, spot);
    if (!chosen && spot.isFree) {
      const added = addition(spot);
      this.editor.edit(added);
      chosen = { id: added.id };
    }
    this.editor.select(chosen);
    // So that typing changes it at once. A finger would call up a keyboard over the board.
    if (event.pointerType !== "touch") this.editor.inspector.focus();
  }

  dropped(held, spot) {
    if (spot.layer === held.layer) {
      return this.editor.isFixed(held.layer) || this.slide(held, spot);
    }
    const added = spot.node ? [] : [addition(spot)];
    const other = spot.node ?? added[0];
    const [from, to] = held.layer === "inputs" ? [held.id, other.id] : [other.id, held.id];
    this.editor.edit({ do: "several", parts: [...added, { do: "connect", from, to }] });
  }

  /** A node that is dropped on another takes its place, and those between them move up. */
  slide({ id, layer }, { node, place }) {
    if (!node) return this.editor.edit({ do: "move", id, x: place });
    const nodes = this.board.layer(layer).sort((a, b) => a.place - b.place);
    const ids = nodes.map((each) => each.id).filter((other) => other !== id);
    ids.splice(nodes.indexOf(node), 0, id);
    const parts = ids.map((each, n) => ({ do: "move", id: each, x: nodes[n].place }));
    return this.editor.edit({ do: "several", parts });
  }

  rest() {
    this.start = null;
    this.ghost.hidden = true;
    this.band.style.display = "";
  }
}

function addition({ layer, place }) {
  return { do: "add", layer, id: crypto.getRandomValues(new Uint32Array(2)).join("-"), x: place };
}
