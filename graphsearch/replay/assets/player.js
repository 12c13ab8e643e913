// The clock that every panel follows, and the controls that move it.

const PLAY_SECONDS = 10; // at normal speed, unless that is slower than SLOWEST_RATE
const SLOWEST_RATE = 1.5; // nodes a second

class Player {
  /** @param {Painter} painter @param {Track[]} tracks */
  constructor(painter, tracks) {
    this.end = Math.max(...tracks.map((track) => track.expanded));
    this.time = this.lastFrame = this.request = 0;
    this.playing = false;
    /** @type {View} */
    this.view = { zoom: 1, x: 0.5, y: 0.5 };
    this.panels = tracks.map((track) => new Panel(track, painter, this.view, () => this.redraw()));
    part(document, "#panels").append(...this.panels.map((panel) => panel.root));
    this.scrubber = /** @type {HTMLInputElement} */ (part(document, "#scrubber"));
    this.speed = /** @type {HTMLSelectElement} */ (part(document, "#speed"));
    this.scrubber.max = String(this.end);
    part(document, "#clock").style.minWidth = `${2 * this.end.toLocaleString("en").length + 2}ch`;
    this.listen();
    this.draw(performance.now());
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.seek(Math.floor(this.time) - 1),
      ArrowRight: () => this.seek(Math.floor(this.time) + 1),
      Home: () => this.seek(0),
      End: () => this.seek(this.end),
      "-": () => this.changeSpeed(-1),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      z: () => this.zoom(2),
      x: () => this.zoom(0.5),
    };
    const keys = { play: " ", back: "ArrowLeft", forward: "ArrowRight", "zoom-in": "z", "zoom-out": "x" };
    for (const [id, key] of Object.entries(keys)) part(document, `#${id}`).onclick = actions[key];
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    document.onkeydown = (event) => {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
  }

  toggle() {
    const from = this.time >= this.end ? 0 : this.time;
    this.lastFrame = performance.now();
    this.seek(from, !this.playing);
  }

  /** @param {number} time */
  seek(time, playing = false) {
    this.time = Math.min(Math.max(time, 0), this.end);
    this.playing = playing;
    this.draw(performance.now());
  }

  /** @param {number} by */
  changeSpeed(by) {
    const { selectedIndex, length } = this.speed;
    this.speed.selectedIndex = Math.min(Math.max(selectedIndex + by, 0), length - 1);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.view.zoom = Math.min(Math.max(this.view.zoom * factor, 1), 4096);
    if (this.view.zoom === 1) Object.assign(this.view, { x: 0.5, y: 0.5 });
    this.redraw();
  }

  redraw() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw(performance.now());
    });
  }

  /** @param {number} now */
  draw(now) {
    if (this.playing) {
      const rate = Math.max(this.end / PLAY_SECONDS, SLOWEST_RATE) * Number(this.speed.value);
      this.time = Math.min(this.time + (rate * (now - this.lastFrame)) / 1000, this.end);
      this.playing = this.time < this.end;
      this.lastFrame = now;
    }
    const time = Math.floor(this.time);
    this.scrubber.value = String(time);
    part(document, "#clock").textContent = [time, this.end].map((n) => n.toLocaleString("en")).join(" / ");
    const label = this.playing ? "Pause" : "Start";
    const play = part(document, "#play");
    if (play.textContent !== label) play.textContent = label;
    const unrolling = this.panels.map((panel) => panel.show(time, now));
    if (this.playing || unrolling.includes(true)) this.redraw();
  }
}

/** @param {Painter} painter @param {Track[]} tracks */
function fillLegend(painter, tracks) {
  const grid = painter instanceof GridPainter ? painter.scene : null;
  /** @type {Record<string, unknown>} */
  const needed = {
    wall: grid,
    terrain: grid?.costRange,
    visited: tracks.some((track) => track.container !== "stack"),
    "dead-end": tracks.some((track) => track.container === "stack"),
  };
  for (const item of part(document, "#legend").querySelectorAll("li")) {
    const key = item.dataset.key ?? "";
    item.style.setProperty("--swatch", `var(--${key})`);
    item.hidden = key in needed && !needed[key];
    if (key === "terrain") item.textContent = `terrain, ${grid?.costRange?.join(" to ")}`;
  }
  if (grid?.note) part(document, "#legend").after(element("p", grid.note));
}

/** @param {Track[]} tracks */
function fillSummary(tracks) {
  part(document, "#summary").hidden = tracks.length < 2;
  part(document, "main").classList.toggle("single", tracks.length < 2);
  for (const { name, verdict, cost, path, expanded } of tracks.length < 2 ? [] : tracks) {
    const steps = path.length ? (path.length - 1).toLocaleString("en") : "–";
    const cells = [name, verdict, cost ?? "–", steps, expanded.toLocaleString("en")];
    const row = document.createElement("tr");
    row.append(...cells.map((text) => element("td", text)));
    part(document, "#summary tbody").append(row);
  }
}

function fitFrame() {
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (!frame) return;
  document.body.style.setProperty("--room", "480px"); // the frame's height will follow ours
  new ResizeObserver(() => {
    frame.style.height = `${document.body.offsetHeight + 2}px`;
  }).observe(document.body);
}

async function main() {
  const json = await bytesOf(part(document, "#data").textContent ?? "");
  const { scene, tracks: packed } = JSON.parse(new TextDecoder().decode(json));
  const tracks = await Promise.all(packed.map(unpackTrack));
  const painter = scene.shades
    ? new (scene.isHex ? HexPainter : GridPainter)(await unpackGrid(scene))
    : new GraphPainter(await unpackGraph(scene));
  fillLegend(painter, tracks);
  fillSummary(tracks);
  fitFrame();
  new Player(painter, tracks);
}

main();
