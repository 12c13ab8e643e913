// The painter of hexagons.

const HEX_RADIUS = 1 / Math.sqrt(3); // in widths of a cell; rows lie 1.5 times that apart
const HEX_CORNERS = [[0, -1], [0.5, -0.5], [0.5, 0.5], [0, 1], [-0.5, 0.5], [-0.5, -0.5]];
const SMALLEST_HEXAGON = 8; // pixels; smaller ones are drawn as bricks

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
        const [x, y] = this.spot(node, camera);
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
