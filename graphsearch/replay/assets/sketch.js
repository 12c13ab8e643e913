// The map that is being drawn, with its history and its file.

/** Cells are numbered row by row, and a wall costs 0.
 *  @typedef {{height: number, width: number, costs: number[], start: number, goal: number}} MapData */

const WALL = 0;
const DEAREST_BRUSH = 9;
const MOST_UNDOS = 200;

class Sketch {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    /** @type {MapData[]} */
    this.past = [];
    /** @type {MapData[]} */
    this.future = [];
    this.isInStroke = false; // a stroke is undone as a whole
  }

  /** A map is never changed in place, so the history can hold it. @param {Partial<MapData>} changes */
  change(changes) {
    if (!this.isInStroke) this.past = [...this.past.slice(1 - MOST_UNDOS), this.map];
    this.isInStroke = true;
    this.future = [];
    this.map = { ...this.map, ...changes };
  }

  /** @param {MapData} map */
  replace(map) {
    this.endStroke();
    this.change(map);
  }

  endStroke() {
    this.isInStroke = false;
  }

  /** Take back the stroke under way, if it has changed anything. */
  cancelStroke() {
    if (this.isInStroke) this.map = this.past.pop() ?? this.map;
    this.endStroke();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** @param {MapData[]} from @param {MapData[]} to */
  travel(from, to) {
    const map = from.pop();
    if (!map) return;
    to.push(this.map);
    this.map = map;
    this.endStroke();
  }

  /** Paint a line with no diagonal gap. Walls spare the start and the goal.
   *  @param {number} from @param {number} to @param {number} cost */
  paint(from, to, cost) {
    const { width, costs, start, goal } = this.map;
    const across = (to % width) - (from % width);
    const down = Math.floor(to / width) - Math.floor(from / width);
    const cells = [from];
    for (let [x, y, cell] = [0, 0, from]; cell !== to; cells.push(cell)) {
      const goesAcross = (x + 0.5) * Math.abs(down) < (y + 0.5) * Math.abs(across);
      [x, y] = goesAcross ? [x + 1, y] : [x, y + 1];
      cell += goesAcross ? Math.sign(across) : Math.sign(down) * width;
    }
    const isSpared = (/** @type {number} */ cell) => cost === WALL && [start, goal].includes(cell);
    const changed = new Set(cells.filter((cell) => costs[cell] !== cost && !isSpared(cell)));
    if (changed.size) this.change({ costs: costs.map((old, cell) => (changed.has(cell) ? cost : old)) });
  }

  /** @param {"start" | "goal"} end @param {number} cell */
  move(end, cell) {
    const { costs, start, goal } = this.map;
    if (costs[cell] !== WALL && cell !== start && cell !== goal) this.change({ [end]: cell });
  }

  get hasTerrain() {
    return this.map.costs.some((cost) => cost !== WALL && cost !== 1);
  }

  /** The shades span the brushes' costs, so a stroke does not recolour the rest. @returns {GridScene} */
  scene() {
    const { height, width, costs } = this.map;
    const least = costs.reduce((low, cost) => (cost === WALL ? low : Math.min(low, cost)), 1);
    const most = costs.reduce((high, cost) => Math.max(high, cost), DEAREST_BRUSH);
    const shades = Uint8Array.from(costs, (cost) => cost && 1 + (254 * (cost - least)) / (most - least));
    const costRange = this.hasTerrain ? [least, most].map(brief) : null;
    return { height, width, shades, costs, costRange, names: {} };
  }

  /** What `gs.read` opens: a drawing, or a table of costs if there is terrain. */
  file() {
    const [{ height, width, costs, start, goal }, { hasTerrain }] = [this.map, this];
    const cells = costs.map((cost, cell) => {
      const mark = cell === start ? "S" : cell === goal ? "G" : "";
      if (!hasTerrain) return mark || (cost === WALL ? "#" : ".");
      if (mark) return cost === 1 ? mark : `${mark}=${cost}`;
      return cost === WALL ? "inf" : String(cost);
    });
    const rows = Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
    const lines = rows.map((row) => `${row.join(hasTerrain ? "," : "")}\n`);
    return new File(lines, hasTerrain ? "map.grid" : "map.maze", { type: "application/octet-stream" });
  }
}
