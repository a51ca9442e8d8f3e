// Turns clicks and drags on the board into edits. vis-network's own edge mode misses quick drags.

const DRAG_PIXELS = 6;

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
      ondblclick: () => editor.field?.focus(),
    };
    fill(board.stage, listeners, [svg("svg", { class: "band" }, this.band), this.ghost]);
  }

  /** Where the pointer is, and on what: a node, an edge, or a free spot in a lane. */
  probe(event) {
    const box = this.board.stage.getBoundingClientRect();
    const x = ((event.clientX - box.left) * this.board.width) / box.width;
    const y = ((event.clientY - box.top) * this.board.height) / box.height;
    const isInside = x >= 0 && x <= this.board.width && y >= 0 && y <= this.board.height;
    const reach = {
      inputs: y < this.board.y.inputs + BOARD.lane,
      outputs: y > this.board.y.outputs - BOARD.lane,
    };
    const layer = isInside && Object.keys(reach).find((name) => reach[name]);
    const away = (node) => Math.abs(this.board.at(node).x - x);
    const [nearest] = this.board.layer(layer).sort((a, b) => away(a) - away(b));
    const node = nearest && away(nearest) < BOARD.slot * 0.7 ? nearest : null;
    return { x, y, layer, node, place: x / this.board.width };
  }

  edgeAt(event, { x, y }) {
    const label = this.board.stage.getRootNode().elementFromPoint(event.clientX, event.clientY);
    const edge = label?.dataset.from
      ? label.dataset
      : this.board.view.edges[this.board.network.getEdgeAt({ x, y })];
    return edge ? { from: edge.from, to: edge.to } : null;
  }

  pressed(event) {
    if (event.button) return;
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
    this.ghost.hidden = !spot.layer || Boolean(spot.node);
    this.ghost.className = `ghost ${spot.layer}`;
    this.ghost.textContent = isSliding ? "↔" : "+";
    if (spot.layer) put(this.ghost, this.board.at(spot));
    const isOnEdge = !spot.layer && !held && this.edgeAt(event, spot);
    this.board.stage.style.cursor = spot.node ? "grab" : spot.layer || isOnEdge ? "pointer" : "";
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
    if (isDrag) return held && spot.layer && this.dropped(held, spot);
    if (spot.node) return this.editor.select({ id: spot.node.id });
    const edge = this.edgeAt(event, spot);
    this.editor.select(edge);
    if (!edge && spot.layer) this.editor.edit(addition(spot));
  }

  dropped(held, spot) {
    if (spot.layer === held.layer) {
      return spot.node ?? this.editor.edit({ do: "move", id: held.id, x: spot.place });
    }
    const added = spot.node ? [] : [addition(spot)];
    const other = spot.node ?? added[0];
    const [from, to] = held.layer === "inputs" ? [held.id, other.id] : [other.id, held.id];
    this.editor.edit({ do: "several", parts: [...added, { do: "connect", from, to }] });
  }

  rest() {
    this.start = null;
    this.ghost.hidden = true;
    this.band.style.display = "";
  }
}

function addition({ layer, place }) {
  return { do: "add", layer, id: freshId(), x: place };
}
