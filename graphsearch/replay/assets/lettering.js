// Find room for texts on a canvas, where they cover neither each other nor what is drawn.

/** A rectangle, as its middle and its size. Text may cross a soft one if it has to.
 *  @typedef {{x: number, y: number, width: number, height: number, soft?: boolean}} Box */

const TILE = 48; // pixels; boxes are looked up by the tiles that they touch

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const across = Math.min((a.width + b.width) / 2 - Math.abs(a.x - b.x), a.width, b.width);
  const down = Math.min((a.height + b.height) / 2 - Math.abs(a.y - b.y), a.height, b.height);
  return across > 0 && down > 0 ? across * down : 0;
}

class Lettering {
  /** @param {Camera} camera */
  constructor({ width, height }) {
    /** @type {Box} */
    this.canvas = { x: width / 2, y: height / 2, width, height };
    /** @type {Map<number, Box[]>} */
    this.tiles = new Map();
  }

  /** @param {Box} box */
  *tilesUnder({ x, y, width, height }) {
    for (let row = Math.floor((y - height / 2) / TILE); row * TILE < y + height / 2; row++) {
      for (let at = Math.floor((x - width / 2) / TILE); at * TILE < x + width / 2; at++) {
        yield row * 1000 + at;
      }
    }
  }

  /** @param {Box} box */
  occupy(box) {
    for (const tile of this.tilesUnder(box)) {
      this.tiles.set(tile, [...(this.tiles.get(tile) ?? []), box]);
    }
  }

  /** Keep text off a line where possible. @param {number[]} from @param {number[]} to */
  avoidLine([x, y], [toX, toY]) {
    const count = Math.min(Math.ceil(Math.hypot(toX - x, toY - y) / 5), 400);
    for (let at = 0; at < count; at++) {
      const [across, down] = [((toX - x) * at) / count, ((toY - y) * at) / count];
      this.occupy({ x: x + across, y: y + down, width: 4, height: 4, soft: true });
    }
  }

  forgetSoftBoxes() {
    for (const [tile, boxes] of this.tiles) this.tiles.set(tile, boxes.filter(({ soft }) => !soft));
  }

  /** Take the best of the boxes, and favour the earlier ones. If each would cover something,
   *  take the least bad when told to insist, and else none.
   *  @param {Box[]} choices @param {boolean} insist */
  claim(choices, insist) {
    /** @type {Box | null} */
    let best = null;
    let least = Number.POSITIVE_INFINITY;
    for (const [place, box] of choices.entries()) {
      if (4 * place >= least) break;
      const near = new Set([...this.tilesUnder(box)].flatMap((tile) => this.tiles.get(tile) ?? []));
      let [covered, crossed] = [box.width * box.height - overlap(box, this.canvas), 0];
      for (const other of near) {
        if (other.soft) crossed += overlap(box, other);
        else covered += overlap(box, other);
      }
      const badness = 100 * covered + crossed + 4 * place;
      if (badness < least && (insist || covered < 0.5)) [best, least] = [box, badness];
    }
    if (best) this.occupy(best);
    return best;
  }
}
