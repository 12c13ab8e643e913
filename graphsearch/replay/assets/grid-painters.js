// Painters of cells. A lattice with more than two axes comes with its layers side by side.

const HEX_RADIUS = 1 / Math.sqrt(3); // in widths of a cell; rows lie 1.5 times that apart
const HEX_CORNERS = [[0, -1], [0.5, -0.5], [0.5, 0.5], [0, 1], [-0.5, 0.5], [-0.5, -0.5]];
const SMALLEST_HEXAGON = 8; // pixels; smaller ones are drawn as bricks

class GridPainter {
  /** @param {GridScene} scene */
  constructor(scene) {
    this.scene = scene;
    this.size = scene.shades.length;
    this.width = scene.width;
    this.height = scene.height;
    this.margin = 0;
    this.shape = scene.shape ?? [scene.height, scene.width];
    this.image = new ImageData(scene.width, scene.height);
    this.sheet = document.createElement("canvas");
    Object.assign(this.sheet, { width: scene.width, height: scene.height });
  }

  /** The node's cell in the lattice. @param {number} node */
  cell(node) {
    const [height, width] = [1, ...this.shape].slice(-2).map((side) => side + 1);
    const [row, column] = [Math.floor(node / this.scene.width), node % this.scene.width];
    const cell = [row % height, column % width];
    let layer = Math.floor(row / height) * (this.scene.across ?? 1) + Math.floor(column / width);
    for (const side of this.shape.slice(0, -2).reverse()) {
      cell.unshift(layer % side);
      layer = Math.floor(layer / side);
    }
    return cell.slice(-this.shape.length);
  }

  /** @param {number} node */
  label(node) {
    return `(${this.cell(node).join(", ")})`;
  }

  /** Whether a step is drawn as a line. @param {number} from @param {number} to */
  joins(from, to) {
    const [reach, end] = [this.scene.reach ?? Number.POSITIVE_INFINITY, this.cell(to)];
    const isNear = (/** @type {number} */ at, /** @type {number} */ axis) =>
      Math.abs(at - end[axis]) <= (axis < end.length - 2 ? 0 : reach);
    return this.cell(from).every(isNear);
  }

  /** @param {number} node */
  centre(node) {
    return [(node % this.scene.width) + 0.5, Math.floor(node / this.scene.width) + 0.5];
  }

  /** The row and the column at a spot of the painter's world. @param {number} x @param {number} y */
  placeAt(x, y) {
    return [Math.floor(y), Math.floor(x)];
  }

  /** @param {number} x @param {number} y @param {Camera} camera */
  nodeAt(x, y, { scale, left, top }) {
    const [row, column] = this.placeAt((x - left) / scale, (y - top) / scale);
    const { height, width, shades } = this.scene;
    const inside = row >= 0 && row < height && column >= 0 && column < width;
    return inside && shades[row * width + column] ? row * width + column : -1;
  }

  /** A pixel for each state and shade. */
  palette() {
    /** @param {string} name */
    const rgb = (name) => [1, 3, 5].map((at) => Number.parseInt(colour(name).slice(at, at + 2), 16));
    const [wall, terrain, ...fills] = ["wall", "terrain", ...STATES].map(rgb);
    const bytes = new Uint8Array(4 * 256 * fills.length).fill(255);
    for (let key = 0; key < 256 * fills.length; key++) {
      const [state, shade] = [key >> 8, key & 255];
      const weight = ((shade - 1) / 254) * (state ? 0.45 : 1);
      const mixed = fills[state].map((part, at) => part + (terrain[at] - part) * weight);
      bytes.set(shade ? mixed : wall, 4 * key);
    }
    return new Uint32Array(bytes.buffer);
  }

  /** @param {Pen} pen @param {Camera} camera @param {Timeline} timeline @param {number[]} path */
  paint(pen, camera, { states, track }, path) {
    const [palette, pixels] = [this.palette(), new Uint32Array(this.image.data.buffer)];
    const [{ shades }, { scale, left, top }] = [this.scene, camera];
    for (let at = 0; at < pixels.length; at++) pixels[at] = palette[(states[at] << 8) | shades[at]];
    penOf(this.sheet).putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = scale < 1;
    this.paintCells(pen, camera);
    /** @param {number} node */
    const spot = (node) => this.centre(node).map((at, axis) => (axis ? top : left) + at * scale);
    for (let first = 0, end = 1; end <= path.length; end++) {
      if (end < path.length && this.joins(path[end - 1], path[end])) continue;
      strokePath(pen, path.slice(first, end).map(spot), Math.max(2, 0.28 * scale));
      for (const node of end < path.length ? path.slice(end - 1, end + 1) : []) {
        disc(pen, spot(node), Math.max(3, 0.33 * scale), colour("path"));
      }
      first = end;
    }
    const radius = Math.max(7, 0.42 * scale);
    for (const [role, nodes] of Object.entries({ goal: track.goals, start: track.starts })) {
      for (const node of nodes) {
        disc(pen, spot(node), radius, colour(role));
        write(pen, spot(node), role[0].toUpperCase(), 1.2 * radius, colour("ground"));
      }
    }
  }

  /** @param {Pen} pen @param {Camera} camera */
  paintCells(pen, { scale, left, top }) {
    pen.drawImage(this.sheet, left, top, this.width * scale, this.height * scale);
    if (scale < 10) return;
    pen.fillStyle = `${colour("edge")}30`;
    for (let row = 1; row < this.height; row++) {
      pen.fillRect(left, top + row * scale, this.width * scale, 1);
    }
    for (let column = 1; column < this.width; column++) {
      pen.fillRect(left + column * scale, top, 1, this.height * scale);
    }
  }
}

class HexPainter extends GridPainter {
  /** @param {GridScene} scene */
  constructor(scene) {
    super(scene);
    this.width = scene.width + 0.5;
    this.height = (1.5 * scene.height + 0.5) * HEX_RADIUS;
  }

  /** @param {number} node */
  centre(node) {
    const row = Math.floor(node / this.scene.width);
    return [(node % this.scene.width) + 0.5 + (row % 2) / 2, (1.5 * row + 1) * HEX_RADIUS];
  }

  /** The nearer centre in the two rows round the spot. @param {number} x @param {number} y */
  placeAt(x, y) {
    const above = Math.floor((y / HEX_RADIUS - 1) / 1.5);
    const [upper, lower] = [above, above + 1].map((row) => {
      const across = x - (row & 1) / 2;
      const gap = Math.hypot(across - Math.floor(across) - 0.5, y - (1.5 * row + 1) * HEX_RADIUS);
      return [row, Math.floor(across), gap];
    });
    return upper[2] < lower[2] ? upper : lower;
  }

  /** @param {Pen} pen @param {Camera} camera */
  paintCells(pen, camera) {
    const [{ scale, left, top }, { height, width }] = [camera, this.scene];
    const [pitch, bytes] = [1.5 * HEX_RADIUS * scale, this.image.data];
    Object.assign(pen, { lineWidth: 1, strokeStyle: `${colour("edge")}50` });
    const lastRow = Math.min((camera.height - top) / pitch, height - 1);
    const lastColumn = Math.min((camera.width - left) / scale, width - 1);
    for (let row = Math.max(Math.floor(-top / pitch) - 1, 0); row <= lastRow; row++) {
      if (scale < SMALLEST_HEXAGON) {
        const [x, y] = [left + ((row % 2) * scale) / 2, top + row * pitch];
        pen.drawImage(this.sheet, 0, row, width, 1, x, y, width * scale, pitch + 1);
        continue;
      }
      for (let column = Math.max(Math.floor(-left / scale) - 1, 0); column <= lastColumn; column++) {
        const node = row * width + column;
        const [x, y] = this.centre(node).map((at, axis) => (axis ? top : left) + at * scale);
        pen.beginPath();
        for (const [across, down] of HEX_CORNERS) {
          pen.lineTo(x + across * (scale - 1), y + down * HEX_RADIUS * (scale - 1));
        }
        pen.fillStyle = `rgb(${bytes.subarray(4 * node, 4 * node + 3).join()})`;
        pen.fill();
        pen.closePath();
        pen.stroke();
      }
    }
  }
}
