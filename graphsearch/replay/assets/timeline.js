// The state of every node at one moment, found by applying the recorded marks in order.

const STATES = ["ground", "frontier", "visited", "dead-end"]; // as in recording.py
const FRONTIER = 1;

class Timeline {
  /** @param {Track} track @param {number} size */
  constructor(track, size) {
    this.track = track;
    this.states = new Uint8Array(size);
    this.entries = new Int32Array(size); // each reached node's latest entry
    this.time = this.marks = this.entered = 0;
  }

  /** @param {number} time */
  seek(time) {
    const { times, nodes, states } = this.track;
    if (time < this.time) {
      this.states.fill(0);
      this.marks = this.entered = 0;
    }
    this.time = time;
    for (; this.marks < times.length && times[this.marks] <= time; this.marks++) {
      this.states[nodes[this.marks]] = states[this.marks];
      if (states[this.marks] === FRONTIER) this.entries[nodes[this.marks]] = this.entered++;
    }
  }

  /** Count the frontier, and list its first nodes. @param {number} wanted */
  frontier(wanted) {
    /** @param {number} node */
    const rank = (node) => this.track.ranks[this.entries[node]];
    /** @type {number[]} */
    const first = [];
    let size = 0;
    for (let node = 0; node < this.states.length; node++) {
      if (this.states[node] !== FRONTIER) continue;
      size++;
      let place = first.length;
      while (place && rank(first[place - 1]) > rank(node)) place--;
      if (place < wanted) first.splice(place, 0, node);
      if (first.length > wanted) first.pop();
    }
    return { size, first };
  }

  /** What is known of a reached node. @param {number} node */
  facts(node) {
    const { costs, estimates, parentGaps, scored } = this.track;
    const g = costs[this.entries[node]];
    const h = estimates.length ? estimates[node] : 0;
    return { g, h, f: scored ? h : g + h, parent: node + parentGaps[this.entries[node]] };
  }
}
