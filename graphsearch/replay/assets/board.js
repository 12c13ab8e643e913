// The pictures on which one draws, each with the ending of one search.

/** @typedef {{name: string, outcome: string, caution: string, path: number[], states: number[]}} Ending */

const MARKER_REACH = { touch: 20, mouse: 7 }; // pixels, within which a press takes S or G

class Board {
  /** `brush` gives the cost to paint. @param {Sketch} sketch @param {Tip} tip
   *  @param {() => number} brush @param {() => void} edited */
  constructor(sketch, tip, brush, edited) {
    this.root = part(document, "#board");
    this.sketch = sketch;
    this.tip = tip;
    this.brush = brush;
    this.edited = edited;
    this.view = new View(() => this.redraw());
    this.painter = new GridPainter(sketch.scene());
    /** @type {{root: HTMLElement, picture: Picture}[]} */
    this.easels = [];
    /** @type {Ending[]} */
    this.endings = [];
    /** @type {{end?: "start" | "goal", cost: number, last: number} | null} */
    this.stroke = null;
    this.request = 0;
    part(this.root, "#unzoom").onclick = () => this.view.set(1);
    addEventListener("resize", () => this.fit());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  /** Show the sketch as it is now, once for each search. @param {number} count */
  update(count) {
    const [scene, old] = [this.sketch.scene(), this.painter.scene];
    const isResized = scene.width !== old.width || scene.height !== old.height;
    const isRebuilt = isResized || count !== this.easels.length;
    if (isResized) {
      this.painter = new GridPainter(scene);
      this.view.set(1);
    }
    this.painter.scene = scene;
    if (isRebuilt) {
      this.tip.hide();
      this.endings = [];
      this.easels = Array.from({ length: count }, (_, at) => this.easel(at));
      part(this.root, ".panels").replaceChildren(...this.easels.map(({ root }) => root));
    }
    const costRange = scene.costRange ?? ["1", String(DEAREST_BRUSH)];
    fillLegend(part(this.root, ".legend"), { ...scene, costRange }, ["frontier", "visited"]);
    if (isRebuilt) this.fit();
    this.redraw();
  }

  /** With no endings, the last outcomes are greyed. @param {Ending[]} endings */
  show(endings) {
    this.root.classList.toggle("stale", !endings.length);
    const fit = endings.filter(({ states }) => states.length === this.painter.size);
    this.endings = fit.slice(0, this.easels.length);
    this.endings.forEach(({ name, outcome, caution }, at) => {
      const texts = { h2: name, ".status": outcome, ".caution": caution };
      for (const [selector, text] of Object.entries(texts)) {
        setText(part(this.easels[at].root, selector), text);
      }
    });
    this.draw();
  }

  fit() {
    if (this.root.hidden) return;
    const holder = part(this.root, ".panels");
    const trimmings = { text: 5.4 * rem(), beside: Number.POSITIVE_INFINITY, below: 0 };
    arrange(holder, this.painter, roomFor(holder, this.root), trimmings);
  }

  redraw() {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    const { start, goal } = this.sketch.map;
    this.easels.forEach(({ picture }, at) => {
      const states = new Uint8Array(this.painter.size);
      states.set(this.endings[at]?.states ?? []);
      const path = this.endings[at]?.path ?? [];
      picture.paint({ states, starts: [start], goals: [goal], path, current: -1 });
    });
    part(this.root, "#unzoom").hidden = this.view.zoom === 1;
    this.tip.refresh();
  }

  /** @param {number} at */
  easel(at) {
    const root = copyOf("#easel");
    const facts = (/** @type {number} */ cell) => {
      const state = STATES[this.endings[at]?.states[cell] ?? UNSEEN];
      return [...introduction(this.painter, cell), MEANINGS[state] ?? "not reached"];
    };
    /** @type {Picture} */
    const picture = new Picture(part(root, "canvas"), this.painter, this.view, {
      press: (x, y, event) => this.press(picture, x, y, event),
      drag: (x, y) => this.drag(picture, x, y),
      hover: (x, y, event) => {
        picture.canvas.classList.toggle("on-marker", Boolean(this.markerAt(picture, x, y, event)));
        if (!event.buttons) this.tip.point(picture, facts, [x, y], event);
      },
      leave: () => this.tip.hide(),
      cancel: () => {
        this.stroke = null;
        this.sketch.cancelStroke();
        this.edited();
      },
    });
    return { root, picture };
  }

  /** @param {Picture} picture @param {number} x @param {number} y */
  cellAt(picture, x, y) {
    const [{ scale, left, top }, { height, width }] = [picture.camera(), this.sketch.map];
    const [row, column] = this.painter.placeAt((x - left) / scale, (y - top) / scale);
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : -1;
  }

  /** @param {Picture} picture @param {number} x @param {number} y @param {PointerEvent} event */
  markerAt(picture, x, y, { pointerType }) {
    const { map } = this.sketch;
    const gap = (/** @type {"start" | "goal"} */ end) => {
      const spot = this.painter.spot(map[end], picture.camera());
      return this.cellAt(picture, x, y) === map[end] ? 0 : Math.hypot(spot[0] - x, spot[1] - y);
    };
    const nearer = gap("start") <= gap("goal") ? "start" : "goal";
    const reach = pointerType === "touch" ? MARKER_REACH.touch : MARKER_REACH.mouse;
    return gap(nearer) <= reach ? nearer : undefined;
  }

  /** A stroke that begins on what its brush paints rubs that out.
   *  @param {Picture} picture @param {number} x @param {number} y @param {PointerEvent} event */
  press(picture, x, y, event) {
    const [cell, cost] = [this.cellAt(picture, x, y), this.brush()];
    const end = this.markerAt(picture, x, y, event);
    this.tip.hide();
    this.sketch.endStroke();
    this.stroke = { end, cost: this.sketch.map.costs[cell] === cost ? 1 : cost, last: cell };
    if (!end) this.drag(picture, x, y);
  }

  /** @param {Picture} picture @param {number} x @param {number} y */
  drag(picture, x, y) {
    const [{ stroke, sketch }, cell] = [this, this.cellAt(picture, x, y)];
    if (!stroke) return;
    const before = sketch.map;
    if (cell >= 0 && stroke.end) sketch.move(stroke.end, cell);
    else if (cell >= 0) sketch.paint(stroke.last < 0 ? cell : stroke.last, cell, stroke.cost);
    stroke.last = cell;
    if (sketch.map !== before) this.edited();
  }
}
