// One search on the page: its picture, its frontier, its outcome and what hovering tells.

/** @typedef {{zoom: number, x: number, y: number}} View The point in view, as shares of the world. */

const LISTED = 12;
const STEP_MS = 100; // of the path as it unrolls
const LONGEST_UNROLL_MS = 6000;

/** @param {ParentNode} parent @param {string} selector */
function part(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {number} value */
function brief(value) {
  return String(Number(value.toPrecision(Math.abs(value) < 1e4 ? 5 : 7)));
}

class Panel {
  /** @param {Track} track @param {Painter} painter @param {View} view @param {() => void} redraw */
  constructor(track, painter, view, redraw) {
    this.track = track;
    this.painter = painter;
    this.view = view;
    this.timeline = new Timeline(track, painter.size);
    this.endedAt = Number.NaN;
    const template = /** @type {HTMLTemplateElement} */ (part(document, "#panel"));
    this.root = /** @type {HTMLElement} */ (part(template.content, ".panel").cloneNode(true));
    this.canvas = /** @type {HTMLCanvasElement} */ (part(this.root, "canvas"));
    const shape = Math.min(Math.max(painter.width / painter.height || 1, 0.8), 3);
    this.canvas.style.aspectRatio = String(shape);
    this.canvas.ariaLabel = `The nodes that ${track.name} explores`;
    part(this.root, "h2").textContent = track.name;
    this.canvas.onpointerdown = (event) => this.hover(event);
    this.canvas.onpointermove = (event) => {
      this.hover(event);
      if (!event.buttons || view.zoom === 1) return;
      const { scale } = this.camera();
      view.x = Math.min(Math.max(view.x - event.movementX / scale / (painter.width || 1), 0), 1);
      view.y = Math.min(Math.max(view.y - event.movementY / scale / (painter.height || 1), 0), 1);
      redraw();
    };
    this.canvas.onpointerleave = () => {
      part(document, "#tip").hidden = true;
    };
    new ResizeObserver(redraw).observe(this.canvas);
  }

  /** @returns {Camera} */
  camera() {
    const { painter, view } = this;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const fit = Math.min(
      (width - 2 * painter.margin) / painter.width,
      (height - 2 * painter.margin) / painter.height,
      width,
    );
    const scale = fit * view.zoom;
    const left = width / 2 - view.x * painter.width * scale;
    return { scale, left, top: height / 2 - view.y * painter.height * scale, width, height };
  }

  /** Show the moment, and tell whether the path is still unrolling.
   *  @param {number} time @param {number} now */
  show(time, now) {
    const { track, canvas } = this;
    const ended = time >= track.expanded;
    this.endedAt = ended ? this.endedAt || now : Number.NaN;
    const pace = Math.min(STEP_MS, LONGEST_UNROLL_MS / track.path.length);
    const length = ended ? 1 + Math.floor((now - this.endedAt) / pace) : 0;
    const path = Array.from(track.path.subarray(0, length));
    this.timeline.seek(time);
    const status = part(this.root, ".status");
    const text = ended ? track.outcome : `${time.toLocaleString("en")} expanded`;
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("ended", ended);
    status.ariaLive = ended ? "polite" : "off";
    this.root.dataset.unrolled = String(path.length);
    this.listFrontier();

    const camera = this.camera();
    canvas.width = Math.max(1, Math.round(camera.width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(camera.height * devicePixelRatio));
    canvas.classList.toggle("zoomed", this.view.zoom > 1);
    penOf(canvas).scale(devicePixelRatio, devicePixelRatio);
    this.painter.paint(penOf(canvas), camera, this.timeline, path);
    return ended && path.length < track.path.length;
  }

  listFrontier() {
    const { container, estimates } = this.track;
    const { size, first } = this.timeline.frontier(LISTED);
    const score = estimates.length ? "f" : "g";
    const order = { stack: ", top first", heap: `, by ${score}` }[container] ?? "";
    const name = container[0].toUpperCase() + container.slice(1);
    part(this.root, "h3").textContent = `${name} of ${size.toLocaleString("en")}${order}`;
    const items = first.map((node) => {
      const item = document.createElement("li");
      item.append(element("span", this.painter.label(node)));
      if (container === "heap") item.append(element("small", brief(this.timeline.facts(node).f)));
      return item;
    });
    part(this.root, ".frontier").replaceChildren(...items);
  }

  /** @param {PointerEvent} event */
  hover(event) {
    const tip = part(document, "#tip");
    const node = this.painter.nodeAt(event.offsetX, event.offsetY, this.camera());
    tip.hidden = node < 0;
    if (node < 0) return;
    const state = this.timeline.states[node];
    const lines = [this.painter.label(node), state ? STATES[state].replace("-", " ") : "not reached"];
    if (state) {
      const { g, h, f, parent } = this.timeline.facts(node);
      if (parent >= 0) lines[1] += `, from ${this.painter.label(parent)}`;
      lines.push(`g = ${brief(g)}`);
      if (this.track.container === "heap") lines[2] += `, h = ${brief(h)}, f = ${brief(f)}`;
    }
    tip.textContent = lines.join("\n");
    tip.style.left = "0";
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 6)}px`;
    tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 6)}px`;
  }
}
