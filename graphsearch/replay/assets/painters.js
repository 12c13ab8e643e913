// Draw a timeline on a canvas. A painter's world is `width` by `height`; `camera` maps it to pixels.

/** @typedef {{scale: number, left: number, top: number, width: number, height: number}} Camera */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {GridPainter | GraphPainter} Painter */

/** @param {string} name */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/** @param {Pen} pen @param {number[]} spot @param {number} radius @param {string} fill */
function disc(pen, [x, y], radius, fill) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** @param {Pen} pen @param {number[][]} spots @param {number} width */
function strokePath(pen, spots, width) {
  pen.beginPath();
  for (const [x, y] of spots) pen.lineTo(x, y);
  Object.assign(pen, { lineWidth: width, strokeStyle: colour("path"), lineJoin: "round" });
  pen.stroke();
}

/** @param {Pen} pen @param {number[]} spot @param {string} text @param {number} size
 *  @param {string} ink @param {string} [halo] */
function write(pen, [x, y], text, size, ink, halo) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: ink });
  if (halo) {
    Object.assign(pen, { lineWidth: 5, strokeStyle: halo, lineJoin: "round" });
    pen.strokeText(text, x, y);
  }
  pen.fillText(text, x, y);
}

class GraphPainter {
  /** @param {GraphScene} scene */
  constructor(scene) {
    this.scene = scene;
    this.size = scene.labels.length;
    this.width = scene.x.reduce((a, b) => Math.max(a, b));
    this.height = scene.y.reduce((a, b) => Math.max(a, b));
    this.margin = 34;
    this.sheet = document.createElement("canvas"); // the edges, which change only with the camera
    this.sheetKey = "";
  }

  /** @param {number} node */
  label(node) {
    return this.scene.labels[node];
  }

  /** @param {number} node @param {Camera} camera */
  spot(node, { scale, left, top }) {
    return [left + this.scene.x[node] * scale, top + this.scene.y[node] * scale];
  }

  /** @param {Camera} camera */
  radius({ scale }) {
    return Math.min(Math.max(0.3 * this.scene.spacing * scale, 1.2), 19);
  }

  /** @param {number} x @param {number} y @param {Camera} camera */
  nodeAt(x, y, camera) {
    let [nearest, least] = [-1, this.radius(camera) + 6];
    for (let node = 0; node < this.size; node++) {
      const spot = this.spot(node, camera);
      const gap = Math.hypot(spot[0] - x, spot[1] - y);
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** Call back for each edge that may be in view. @param {Camera} camera
   *  @param {(edge: number, tail: number[], head: number[]) => void} visit */
  eachEdge(camera, visit) {
    this.scene.tails.forEach((tail, edge) => {
      const [a, b] = [this.spot(tail, camera), this.spot(this.scene.heads[edge], camera)];
      const hidden = [camera.width, camera.height].some(
        (end, axis) => Math.max(a[axis], b[axis]) < 0 || Math.min(a[axis], b[axis]) > end,
      );
      if (!hidden) visit(edge, a, b);
    });
  }

  /** @param {Pen} shown @param {Camera} camera @param {boolean} roomy */
  paintEdges(shown, camera, roomy) {
    const key = JSON.stringify([camera, colour("edge")]);
    if (key !== this.sheetKey) {
      this.sheetKey = key;
      Object.assign(this.sheet, { width: shown.canvas.width, height: shown.canvas.height });
      const pen = penOf(this.sheet);
      pen.setTransform(shown.getTransform());
      pen.strokeStyle = pen.fillStyle = colour("edge");
      pen.lineWidth = roomy ? 1.4 : 0.6;
      this.eachEdge(camera, (edge, [x, y], [toX, toY]) => {
        pen.beginPath();
        pen.moveTo(x, y);
        pen.lineTo(toX, toY);
        pen.stroke();
        if (!roomy || !this.scene.oneWay[edge]) return;
        pen.save();
        pen.translate(toX, toY);
        pen.rotate(Math.atan2(y - toY, x - toX));
        pen.fill(new Path2D(`M${this.radius(camera) + 2} 0l10 4.5v-9z`));
        pen.restore();
      });
    }
    shown.drawImage(this.sheet, 0, 0, camera.width, camera.height);
  }

  /** @param {Pen} pen @param {Camera} camera @param {Timeline} timeline @param {number[]} path */
  paint(pen, camera, { states, track }, path) {
    const radius = this.radius(camera);
    const roomy = radius >= 6;
    const [ink, card, edgeColour, ...fills] = ["ink", "card", "edge", ...STATES].map(colour);
    const way = path.map((node) => this.spot(node, camera));
    /** @type {Map<number, string>} */
    const rims = new Map(roomy ? path.map((node) => [node, "path"]) : []);
    for (const goal of track.goals) rims.set(goal, "goal");
    for (const start of track.starts) rims.set(start, "start");
    this.paintEdges(pen, camera, roomy);
    if (roomy) {
      strokePath(pen, way, 4);
      this.eachEdge(camera, (edge, tail, head) => {
        const along = this.scene.oneWay[edge] ? 0.62 : 0.5;
        const spot = tail.map((part, axis) => part + (head[axis] - part) * along);
        write(pen, spot, this.scene.costs[edge], 12, ink, card);
      });
    }
    /** @type {number[]} */
    const labelled = [];
    for (let node = 0; node < this.size; node++) {
      const [x, y] = this.spot(node, camera);
      if (x < -40 || y < -40 || x > camera.width + 40 || y > camera.height + 40) continue;
      if (roomy) {
        disc(pen, [x, y], radius + 1.2, edgeColour);
        disc(pen, [x, y], radius, fills[states[node]]);
        labelled.push(node);
      } else if (states[node]) {
        if (pen.fillStyle !== fills[states[node]]) pen.fillStyle = fills[states[node]];
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      }
    }
    if (!roomy) strokePath(pen, way, 3);
    for (const [node, role] of rims) {
      disc(pen, this.spot(node, camera), Math.max(radius, 3) + 3.5, colour(role));
      disc(pen, this.spot(node, camera), radius, fills[states[node]]);
    }
    const room = Math.max(3, Math.floor((this.scene.spacing * camera.scale) / 5));
    for (const node of labelled) {
      const [[x, y], label] = [this.spot(node, camera), this.label(node)];
      const text = label.length > room ? `${label.slice(0, room - 1)}…` : label;
      if (7.5 * text.length <= 2 * radius) write(pen, [x, y], text, 13, ink);
      else write(pen, [x, y + radius + 11], text, 12, ink, card);
    }
  }
}
