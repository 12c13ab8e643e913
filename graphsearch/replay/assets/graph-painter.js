// The painter of nodes and edges.

/** @typedef {ReturnType<GraphPainter["lookThrough"]>} Outlook */

const SMALL_GRAPH = 60; // nodes; all names and costs of such a graph are shown
const ROOMY_RADIUS = 6; // pixels; smaller nodes are only the ends of their edges

class GraphPainter {
  /** @param {GraphScene} scene */
  constructor(scene) {
    this.scene = scene;
    this.size = scene.labels.length;
    this.width = scene.x.reduce((a, b) => Math.max(a, b));
    this.height = scene.y.reduce((a, b) => Math.max(a, b));
    this.margin = 40;
    this.isSmall = this.size <= SMALL_GRAPH;
    // How far the picture may be pulled out of shape, to fill its canvas.
    this.stretch = { given: this.isSmall ? 1.7 : 1, spring: 3, tree: 1000 }[scene.layout];
    this.longestName = scene.labels.reduce((most, label) => Math.max(most, label.length), 0);
    this.lines = scene.labels.reduce((most, label) => Math.max(most, label.split("\n").length), 1);
    this.hasSpaces = this.lines === 1 && scene.labels.some((label) => label.includes(" "));
    this.sheet = document.createElement("canvas"); // the edges, which change only with the camera
    /** @type {{key: string, outlook: Outlook} | null} */
    this.lastLook = null;
    /** @type {Map<string, Caption[]>} */
    this.captions = new Map(); // for that camera, by the nodes that lead
  }

  /** @param {number} node */
  label(node) {
    return this.scene.labels[node];
  }

  /** @param {number} node @param {Camera} camera */
  spot(node, { scale, scaleDown, left, top }) {
    return [left + this.scene.x[node] * scale, top + this.scene.y[node] * scaleDown];
  }

  /** @param {number} x @param {number} y @param {Camera} camera */
  nodeAt(x, y, camera) {
    let [nearest, least] = [-1, Math.max(this.sizes(camera).radius + 6, 22)];
    for (let node = 0; node < this.size; node++) {
      const spot = this.spot(node, camera);
      const gap = Math.hypot(spot[0] - x, spot[1] - y);
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** @param {Camera} camera */
  sizes({ scale, scaleDown, width, height }) {
    const font = clamp(Math.round(Math.min(width, height) / 34), 11, 19);
    const showsAll = this.isSmall && this.scene.layout !== "tree" && this.lines === 1;
    const room = 0.35 * this.scene.spacing * Math.min(scale, scaleDown);
    const needed = Math.max(0.36 * this.longestName, 0.9) * font; // for a name to fit inside
    const namesInside = this.lines === 1 && needed <= Math.min(1.5 * font, room + 2);
    const radius = namesInside
      ? clamp(room, needed, 1.5 * font)
      : clamp(room, showsAll ? ROOMY_RADIUS + 1 : 1.2, 0.72 * font);
    return { font, radius, showsAll, namesInside, isRoomy: radius >= ROOMY_RADIUS };
  }

  /** What a camera sees, and how large. @param {Camera} camera */
  lookThrough(camera) {
    const { tails, heads } = this.scene;
    const sizes = this.sizes(camera);
    const spot = (/** @type {number} */ node) => this.spot(node, camera);
    const spansView = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
      [camera.width, camera.height].every(
        (end, axis) => Math.max(a[axis], b[axis]) > -20 && Math.min(a[axis], b[axis]) < end + 20,
      );
    const isInView = (/** @type {number} */ node) => spansView(spot(node), spot(node));
    const loopOf = (/** @type {number} */ node) => {
      const [[x, y], size] = [spot(node), Math.max(0.6 * sizes.radius, 8)];
      const reach = sizes.radius + 0.6 * size;
      return { centre: [x - 0.3 * reach, y - 0.95 * reach], size };
    };
    const nodes = [...this.scene.labels.keys()].filter(isInView);
    const edges = [...tails.keys()].filter((at) => spansView(spot(tails[at]), spot(heads[at])));
    return { ...sizes, camera, spot, isInView, loopOf, nodes, edges };
  }

  /** Draw every edge, and return the camera's outlook. @param {Pen} shown @param {Camera} camera */
  paintEdges(shown, camera) {
    const key = JSON.stringify([camera, colour("edge"), shown.canvas.width]);
    if (key !== this.lastLook?.key) {
      const outlook = this.lookThrough(camera);
      const [{ tails, heads }, { edges, spot, isRoomy }] = [this.scene, outlook];
      this.lastLook = { key, outlook };
      this.captions.clear();
      Object.assign(this.sheet, { width: shown.canvas.width, height: shown.canvas.height });
      const pen = penOf(this.sheet);
      pen.setTransform(shown.getTransform());
      const lines = edges.map((edge) => [spot(tails[edge]), spot(heads[edge])]);
      strokeLines(pen, lines, isRoomy ? 1.4 : 0.7, colour("edge"));
      for (const edge of edges.filter((at) => isRoomy && tails[at] === heads[at])) {
        const { centre, size } = outlook.loopOf(tails[edge]);
        ring(pen, centre, size, 1.4, colour("edge"));
      }
    }
    shown.drawImage(this.sheet, 0, 0, camera.width, camera.height);
    return this.lastLook.outlook;
  }

  /** @param {Pen} pen @param {Camera} camera @param {Moment} moment @param {Timeline} [timeline] */
  paint(pen, camera, moment, timeline) {
    if (!timeline) return;
    const outlook = this.paintEdges(pen, camera);
    this.paintTree(pen, outlook, timeline);
    strokeLines(pen, [moment.path.map(outlook.spot)], outlook.isRoomy ? 5 : 4, colour("path"));
    this.paintArrowheads(pen, outlook, moment, timeline);
    this.paintNodes(pen, outlook, moment);
    if (outlook.isRoomy) this.paintTurns(pen, outlook, timeline);
    this.paintCaptions(pen, outlook, moment, timeline);
  }

  /** The edge by which each node was reached. @param {Pen} pen @param {Outlook} outlook
   *  @param {Timeline} timeline */
  paintTree(pen, { nodes, spot, isRoomy }, timeline) {
    /** @type {number[][][][]} */
    const lines = STATES.map(() => []);
    for (const node of nodes) {
      const parent = timeline.states[node] ? timeline.parentOf(node) : -1;
      if (parent >= 0) lines[timeline.states[node]].push([spot(parent), spot(node)]);
    }
    const width = isRoomy || nodes.length < 3000 ? 2.8 : 1.4;
    STATES.forEach((state, at) => {
      strokeLines(pen, lines[at], width, colour(`${state}-edge`) || colour(state));
    });
  }

  /** @param {Pen} pen @param {Outlook} outlook @param {Moment} moment @param {Timeline} timeline */
  paintArrowheads(pen, { edges, spot, radius, isRoomy }, { path }, timeline) {
    const { tails, heads, oneWay, layout } = this.scene;
    if (!isRoomy && (layout === "tree" || edges.length > 3000)) return;
    const next = new Map(path.slice(1).map((node, at) => [path[at], node]));
    const [plain, taken, onPath] = ["edge", "faint", "path"].map(colour);
    for (const edge of edges.filter((at) => oneWay[at])) {
      const [tail, head] = [tails[edge], heads[edge]];
      const [[x, y], [toX, toY]] = [spot(tail), spot(head)];
      const isPath = next.get(tail) === head;
      const isTaken = timeline.states[head] && timeline.parentOf(head) === tail;
      const size = (isRoomy ? 11 : 7) * (isPath ? 1.45 : 1);
      const gap = Math.max(radius, 3) + (isPath ? 3.5 : 1.5);
      if (Math.hypot(toX - x, toY - y) < gap + radius + size) continue;
      pen.save();
      pen.fillStyle = isPath ? onPath : isTaken ? taken : plain;
      pen.translate(toX, toY);
      pen.rotate(Math.atan2(y - toY, x - toX));
      pen.fill(new Path2D(`M${gap} 0l${size} ${size / 2}v${-size}z`));
      pen.restore();
    }
  }

  /** @param {Pen} pen @param {Outlook} outlook @param {Moment} moment */
  paintNodes(pen, { nodes, spot, radius, isRoomy, namesInside, font }, moment) {
    const { states, starts, goals, path, current } = moment;
    const [ink, edge, ...fills] = ["ink", "edge", ...STATES].map(colour);
    /** @type {Map<number, string>} */
    const rims = new Map(isRoomy || this.stretch > 1 ? path.map((node) => [node, "path"]) : []);
    for (const goal of goals) rims.set(goal, "goal");
    for (const start of starts) rims.set(start, "start");
    const isWaiting = (/** @type {number} */ node) => STATES[states[node]].endsWith("frontier");
    for (const node of isRoomy ? nodes : nodes.length < 20000 ? nodes.filter(isWaiting) : []) {
      if (isRoomy) disc(pen, spot(node), radius + 1.2, edge);
      disc(pen, spot(node), Math.max(radius, 2), fills[states[node]]);
    }
    for (const [node, role] of rims) {
      disc(pen, spot(node), Math.max(radius, role === "path" ? 2 : 4) + 3, colour(role));
      disc(pen, spot(node), radius, fills[states[node]]);
    }
    if (current >= 0) markCurrent(pen, spot(current), Math.max(radius, 4) + 6);
    for (const node of namesInside ? nodes : []) write(pen, spot(node), this.label(node), font, ink);
  }

  /** Number the nodes in the order of their expansion.
   *  @param {Pen} pen @param {Outlook} outlook @param {Timeline} timeline */
  paintTurns(pen, { nodes, spot, radius, namesInside, font }, { turns, expanded, track }) {
    if (track.bounded || track.expanded > 99) return;
    const [ink, page] = ["ink", "page"].map(colour);
    for (const node of nodes.filter((one) => turns[one] && turns[one] <= expanded)) {
      const [[x, y], text] = [spot(node), String(turns[node])];
      if (namesInside) {
        const corner = [x + 0.9 * radius, y - 0.9 * radius];
        disc(pen, corner, 0.58 * font, ink);
        write(pen, corner, text, 0.75 * font, page);
      } else {
        write(pen, [x, y], text, 1.15 * radius, ink);
      }
    }
  }

  /** @param {Pen} pen @param {Outlook} outlook @param {Moment} moment @param {Timeline} timeline */
  paintCaptions(pen, outlook, { starts, goals, current }, { ended, track }) {
    const { font, spot, isRoomy, radius } = outlook;
    const path = track.path.subarray(0, ended && this.scene.layout !== "given" ? MOST_CAPTIONS : 0);
    const leading = [...starts, ...goals, ...path];
    const captions =
      this.captions.get(leading.join()) ?? new GraphLabels(pen, this.scene, outlook, leading).captions;
    this.captions.set(leading.join(), captions);
    const [ink, faint, card, edge] = ["ink", "faint", "card", "edge"].map(colour);
    for (const { spot: at, node } of captions.filter(({ isFar }) => isFar)) {
      const [x, y] = spot(node);
      const share = Math.max(radius, 3) / Math.hypot(at[0] - x, at[1] - y);
      strokeLines(pen, [[[x + (at[0] - x) * share, y + (at[1] - y) * share], at]], 1, faint);
    }
    for (const { text, spot: at, node } of captions) {
      const rim = node === current ? colour("current") : path.includes(node) ? colour("path") : edge;
      if (node < 0) write(pen, at, text, font - 1, faint, card);
      else if (isRoomy && !text.includes("\n")) write(pen, at, text, font, ink, card);
      else writeOnCard(pen, at, text, font, rim);
    }
    if (current < 0 || outlook.namesInside || captions.some(({ node }) => node === current)) return;
    const [[x, y], text] = [spot(current), wrapped(this.label(current))];
    const [width, height] = extentOf(pen, text, font);
    const lift = Math.max(radius, 4) + 12 + height / 2;
    const across = clamp(x, width / 2 + 4, outlook.camera.width - width / 2 - 4);
    const at = [across, y - lift > height / 2 ? y - lift : y + lift];
    if (outlook.isInView(current)) writeOnCard(pen, at, text, font, colour("current"));
  }
}
