// Decide where a graph's names and costs are written. A name is shown whole or not at all.

/** `node` is -1 for a cost. `isFar` tells that a line must join the name to its node.
 *  @typedef {{text: string, spot: number[], node: number, isFar: boolean}} Caption */

const LONGEST_LINE = 40; // characters; a longer name is wrapped
const MOST_LINES = 12;
const MOST_CAPTIONS = 400;
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const SLID_SIDES = [[0.5, 1], [-0.5, 1], [0.5, -1], [-0.5, -1]];
const GAPS = [0, 10, 24, 48, 80, 130, 190]; // pixels between a node and its name

/** @param {string} label */
function wrapped(label) {
  const pieces = new RegExp(`.{1,${LONGEST_LINE}}`, "gu");
  const lines = label.split("\n").flatMap((line) => line.match(pieces) ?? [""]);
  return (lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines).join("\n");
}

class GraphLabels {
  /** `leading` nodes are named first, and even where the nodes are crowded.
   *  @param {Pen} pen @param {GraphScene} scene @param {Outlook} outlook @param {number[]} leading */
  constructor(pen, scene, outlook, leading) {
    this.pen = pen;
    this.scene = scene;
    this.outlook = outlook;
    this.lettering = new Lettering(outlook.camera);
    /** @type {Caption[]} */
    this.captions = [];
    const { isRoomy, showsAll, nodes, edges, spot } = outlook;
    const first = showsAll ? [] : leading.filter(outlook.isInView).slice(0, MOST_CAPTIONS);
    const side = 2 * Math.max(outlook.radius, 3) + 4;
    for (const node of isRoomy ? nodes : first) {
      const [x, y] = spot(node);
      this.lettering.occupy({ x, y, width: side, height: side });
    }
    for (const node of new Set(first)) this.addName(node, GAPS);
    if (!isRoomy) return;
    for (const edge of showsAll ? edges.slice(0, MOST_CAPTIONS) : []) {
      const [from, to] = [spot(scene.tails[edge]), spot(scene.heads[edge])];
      const [x, y] = from.map((at, axis) => (at + to[axis]) / 2);
      this.lettering.avoidLine(from, to);
      if (scene.costs[edge]) this.lettering.occupy({ x, y, width: 22, height: 14, soft: true });
    }
    for (const node of nodes.filter((one) => !first.includes(one)).slice(0, MOST_CAPTIONS)) {
      this.addName(node, GAPS.slice(0, showsAll ? 4 : 1));
    }
    this.lettering.forgetSoftBoxes(); // a cost belongs on its line
    for (const edge of edges.slice(0, MOST_CAPTIONS)) this.addCost(edge);
  }

  /** @param {number} node @param {number[]} gaps */
  addName(node, gaps) {
    if (this.outlook.namesInside) return;
    const text = wrapped(this.scene.labels[node]);
    const [x, y] = this.outlook.spot(node);
    const padding = text.includes("\n") || !this.outlook.isRoomy ? 4 : 1;
    const extent = extentOf(this.pen, text, this.outlook.font);
    const [width, height] = [extent[0] + 2 * padding + 2, extent[1] + padding];
    const sides = [...SIDES, ...SLID_SIDES];
    const choices = gaps.flatMap((gap) => {
      const reach = Math.max(this.outlook.radius, 3) + 2.1 + gap;
      return sides.map(([across, down]) => ({
        x: clamp(x + across * (reach + width / 2), width / 2, this.outlook.camera.width - width / 2),
        y: y + down * (reach + height / 2),
        width,
        height,
      }));
    });
    const box = this.lettering.claim(choices, this.outlook.showsAll);
    const isFar = box !== null && choices.indexOf(box) >= sides.length;
    if (box) this.captions.push({ text, spot: [box.x, box.y], node, isFar });
  }

  /** @param {number} edge */
  addCost(edge) {
    const { tails, heads, costs } = this.scene;
    const { spot, loopOf, font, showsAll } = this.outlook;
    const text = costs[edge];
    const [[x, y], [toX, toY]] = [spot(tails[edge]), spot(heads[edge])];
    const [width, height] = extentOf(this.pen, text, font - 1).map((side) => side + 1);
    const length = Math.hypot(toX - x, toY - y) || 1;
    let spots = [0, 1, -1].flatMap((aside) =>
      [0.5, 0.42, 0.58, 0.34, 0.66].map((along) => [
        x + (toX - x) * along + (aside * (toY - y) * (width / 2 + 3)) / length,
        y + (toY - y) * along - (aside * (toX - x) * (height / 2 + 2)) / length,
      ]),
    );
    if (tails[edge] === heads[edge]) {
      const { centre, size } = loopOf(tails[edge]);
      this.lettering.occupy({ x: centre[0], y: centre[1], width: 2 * size, height: 2 * size });
      spots = [-1, 1].map((aside) => [centre[0] + aside * (size + width / 2 + 2), centre[1] - 3]);
    }
    if (!text) return;
    const box = this.lettering.claim(spots.map(([x, y]) => ({ x, y, width, height })), showsAll);
    if (box) this.captions.push({ text, spot: [box.x, box.y], node: -1, isFar: false });
  }
}
