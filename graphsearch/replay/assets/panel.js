// One search on the page: its picture, what its latest step did, its order, path and frontier.

const STEP_MS = 100; // of the path as it unrolls
const LONGEST_UNROLL_MS = 6000;
const FIRST_LISTED = 40; // rows of a frontier; scrolling brings more
const MOST_NAMED = 200; // nodes of an order or a path; the middle of a longer one is left out

class Panel {
  /** @param {Track} track @param {Painter} painter @param {View} view @param {Tip} tip */
  constructor(track, painter, view, tip) {
    this.track = track;
    this.painter = painter;
    this.timeline = new Timeline(track, painter.size);
    this.narrator = new Narrator(this.timeline, painter);
    this.endedAt = Number.NaN;
    this.listed = FIRST_LISTED;
    this.root = copyOf("#panel");
    part(this.root, "h2").textContent = track.name;
    part(this.root, "canvas").ariaLabel = `The nodes that ${track.name} explores`;
    /** @type {PointerAction} */
    const point = (x, y, event) => tip.point(this.picture, (node) => this.facts(node), [x, y], event);
    /** @type {Picture} */
    this.picture = new Picture(part(this.root, "canvas"), painter, view, {
      hover: point,
      press: point,
      leave: (_x, _y, { pointerType }) => pointerType === "touch" || tip.hide(),
      cancel: () => tip.hide(),
    });
    this.frontiers = this.timeline.sides.map(() => copyOf("#frontier"));
    part(this.root, "aside").append(...this.frontiers);
    for (const list of this.root.querySelectorAll("ol")) {
      list.onscroll = () => {
        if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight) return;
        this.listed = Math.max(this.listed, 2 * list.children.length);
        this.listFrontiers();
      };
    }
  }

  /** Show the step, and tell whether the path is still unrolling.
   *  @param {number} time @param {number} now @param {boolean} playing */
  show(time, now, playing) {
    const { track, timeline } = this;
    const before = timeline.time;
    timeline.seek(time);
    if (timeline.time !== before) this.describe();
    part(this.root, ".sentence").ariaLive = playing ? "off" : "polite";
    this.endedAt = timeline.ended ? this.endedAt || now : Number.NaN;
    const pace = Math.min(STEP_MS, LONGEST_UNROLL_MS / track.path.length);
    const length = timeline.ended ? 1 + Math.floor((now - this.endedAt) / pace) : 0;
    const path = Array.from(track.path.subarray(0, length));
    this.root.dataset.unrolled = String(path.length);
    const { states, current } = timeline;
    this.picture.paint({ states, starts: track.starts, goals: track.goals, path, current }, timeline);
    return timeline.ended && path.length < track.path.length;
  }

  describe() {
    const { ended, expanded } = this.timeline;
    const status = part(this.root, ".status");
    setText(status, ended ? this.track.outcome : `${grouped(expanded)} expanded`);
    status.classList.toggle("ended", ended);
    status.ariaLive = ended ? "polite" : "off";
    setText(part(this.root, ".sentence"), this.narrator.sentence());
    this.writeTrail();
    this.listFrontiers();
  }

  writeTrail() {
    const { timeline, track, painter } = this;
    const graph = painter instanceof GraphPainter ? painter : null;
    const order = timeline.order.subarray(0, graph ? timeline.expanded : 0);
    const rows = {
      order: this.names(order, graph?.hasSpaces ? ", " : " "),
      bounds: track.bounded ? [timeline.bounds.slice(-MOST_NAMED).map(brief).join(", ")] : [],
      route: timeline.ended ? this.names(track.path, " → ") : [],
    };
    for (const [name, pieces] of Object.entries(rows)) {
      part(this.root, `.${name}`).hidden = !pieces.length;
      const row = part(this.root, `.${name} span`);
      row.replaceChildren(...pieces);
      row.scrollTop = name === "route" ? 0 : row.scrollHeight;
    }
  }

  /** @param {Int32Array} nodes @param {string} joiner */
  names(nodes, joiner) {
    const name = (/** @type {number} */ node) => nameTag("bdi", this.painter.label(node));
    const half = MOST_NAMED / 2;
    const pieces =
      nodes.length > MOST_NAMED
        ? [...Array.from(nodes.subarray(0, half), name), "…", ...Array.from(nodes.subarray(-half), name)]
        : Array.from(nodes, name);
    return pieces.flatMap((piece) => [joiner, piece]).slice(1);
  }

  listFrontiers() {
    const { timeline } = this;
    const { container, estimates, scored, bounded } = this.track;
    const score = scored ? "h" : estimates.length ? "g + h" : "g";
    const bound = bounded ? `, ${bounded} ≤ ${brief(timeline.bounds.at(-1) ?? 0)}` : "";
    const order = { stack: bound || ", top first", heap: `, by ${score}` }[container] ?? "";
    const next = timeline.onStack ? null : timeline.step(timeline.time + 1);
    this.frontiers.forEach((frontier, side) => {
      const { size, first } = timeline.frontier(side, this.listed);
      const owner = this.frontiers.length > 1 ? `${side ? "Goal" : "Start"}'s ` : "";
      const title = `${owner}${container} of ${grouped(size)}${order}`;
      part(frontier, "h3").textContent = title[0].toUpperCase() + title.slice(1);
      frontier.style.setProperty("--swatch", `var(--${side ? "back-frontier" : "frontier"})`);
      const rows = first.map((node) => {
        const row = element("li");
        row.append(nameTag("span", this.painter.label(node)));
        if (container === "heap") row.append(element("small", timeline.scores(node, side).f));
        row.classList.toggle("next", node === next?.node && side === next.side);
        return row;
      });
      part(frontier, "ol").replaceChildren(...rows);
    });
  }

  /** The lines of a node's tip. @param {number} node */
  facts(node) {
    const { timeline, track, painter } = this;
    const lines = timeline.sides.flatMap(({ states }, side) => {
      if (!states[node]) return [];
      const [parent, { g, h, f }] = [timeline.parentOf(node, side), timeline.scores(node, side)];
      const from = parent < 0 ? "" : `, from ${oneLine(painter.label(parent))}`;
      const estimate = track.scored ? `, h = ${h}` : `, h = ${h}, f = ${f}`;
      const state = STATES[states[node] + side * (BACK_FRONTIER - FRONTIER)];
      return [MEANINGS[state] + from, `g = ${g}${track.estimates.length ? estimate : ""}`];
    });
    return [...introduction(painter, node), ...(lines.length ? lines : ["not reached"])];
  }

  /** Its row in the table, which gives nothing away before the search has ended. */
  summary() {
    const { name, verdict, cost, path } = this.track;
    const ending = [verdict, cost ?? "–", path.length ? grouped(path.length - 1) : "–"];
    const [outcome, ...figures] = this.timeline.ended ? ending : ["searching", "", ""];
    return [name, outcome, ...figures, grouped(this.timeline.expanded)];
  }
}
