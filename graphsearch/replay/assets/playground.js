// The playground's page. Every search is run by the library, on the server.

const PING_MS = 2000;
const STOPPED =
  "The server has stopped. Your drawing is kept, and can still be saved. " +
  `To go on, run: graphsearch play --port ${location.port || 80} --no-open`;

/** Return the server's answer; or say on the page why there is none, and return null.
 *  @param {string} question @param {object} data */
async function ask(question, data) {
  const trouble = part(document, "#trouble");
  try {
    const response = await fetch(question, { method: "POST", body: JSON.stringify(data) });
    const answer = response.ok ? await response.json() : null;
    if (!response.ok) setText(trouble, await response.text());
    if (question !== "ping") trouble.hidden = response.ok;
    return answer;
  } catch {
    setText(trouble, STOPPED);
    trouble.hidden = false;
    return null;
  }
}

class Playground {
  /** @param {MapData} map @param {any} file The map and the rules of the file given, if any. */
  constructor(map, file) {
    this.file = file;
    this.form = /** @type {HTMLFormElement} */ (part(document, "#choices"));
    this.sketch = new Sketch(map);
    const tip = new Tip();
    this.player = new Player(tip);
    this.board = new Board(this.sketch, tip, () => this.brushCost(), () => this.changed());
    this.version = 0; // counts the changes
    this.isAsking = false;
    this.lastMap = "maze";
    part(this.form, "[data-map=file]").hidden = !file;
    if (file) this.setRules(file);
    this.listen();
    this.setMode(true);
    this.changed();
  }

  listen() {
    const change = (/** @type {() => void} */ action) => () => {
      action();
      this.changed();
    };
    const [undo, redo] = [change(() => this.sketch.undo()), change(() => this.sketch.redo())];
    const edit = () => this.showBoard();
    const [start, save, copy] = [() => this.replay(), () => this.save(), () => this.copy()];
    for (const [id, action] of Object.entries({ undo, redo, edit, start, save, copy })) {
      part(document, `#${id}`).onclick = action;
    }
    part(document, "[role=radiogroup]").onclick = edit;
    for (const button of this.form.querySelectorAll("button")) {
      if (button.dataset.map) button.onclick = () => this.startFrom(button.dataset.map ?? "");
    }
    this.form.onchange = ({ target }) => {
      if (target === this.form.side) this.startFrom(this.lastMap === "empty" ? "empty" : "maze");
      else this.changed();
    };
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)();
    });
    setInterval(() => this.ping(), PING_MS);
  }

  brushCost() {
    const { value } = /** @type {HTMLInputElement} */ (part(document, "[name=brush]:checked"));
    return { wall: WALL, terrain: Number(this.form.terrain.value) }[value] ?? 1;
  }

  /** @param {{moves: number, corner_cutting: string}} rules */
  setRules({ moves, corner_cutting }) {
    this.form.moves.value = moves;
    this.form.corner_cutting.value = corner_cutting;
  }

  /** The map and the choices, as trials.py reads them. */
  trial() {
    const { first, second, moves, corner_cutting, heuristic } = this.form;
    return {
      map: this.sketch.map,
      searches: [first.value, second.value].filter(Boolean),
      moves: Number(moves.value),
      corner_cutting: corner_cutting.value,
      heuristic: heuristic.value,
    };
  }

  /** @param {string} name */
  async startFrom(name) {
    this.lastMap = name;
    const side = Number(this.form.side.value);
    const map = name === "file" ? this.file.map : await ask("map", { name, side });
    if (!map) return;
    if (name === "file") this.setRules(this.file);
    if (name === "princess") this.setRules({ moves: 8, corner_cutting: "always" });
    this.sketch.replace(map);
    this.changed();
  }

  changed() {
    this.version++;
    part(document, "#undo").toggleAttribute("disabled", !this.sketch.past.length);
    part(document, "#redo").toggleAttribute("disabled", !this.sketch.future.length);
    this.showBoard();
    this.board.update(this.trial().searches.length);
    this.search();
  }

  /** One question is under way at a time. Changes made meanwhile go into the next. */
  async search() {
    if (this.isAsking) return;
    this.isAsking = true;
    this.board.root.ariaBusy = "true";
    for (let answered = -1; answered !== this.version; ) {
      answered = this.version;
      this.board.show((await ask("endings", this.trial())) ?? []);
    }
    this.isAsking = false;
    this.board.root.ariaBusy = "false";
  }

  async ping() {
    const isAlive = Boolean(await ask("ping", {}));
    if (isAlive && part(document, "#trouble").textContent === STOPPED) {
      setText(part(document, "#trouble"), "");
      this.search();
    }
  }

  /** @param {boolean} isDrawing */
  setMode(isDrawing) {
    this.board.root.hidden = part(document, "#start").hidden = !isDrawing;
    this.player.root.hidden = part(document, "#edit").hidden = isDrawing;
    this.player.tip.hide();
  }

  showBoard() {
    if (this.player.root.hidden) return;
    this.player.playing = false;
    this.setMode(true);
    this.board.fit();
  }

  async replay() {
    const [button, version] = [part(document, "#start"), this.version];
    button.toggleAttribute("disabled", true);
    const packed = await ask("tracks", this.trial());
    const tracks = await Promise.all((packed ?? []).map(unpackTrack));
    button.toggleAttribute("disabled", false);
    if (!packed || version !== this.version) return;
    this.setMode(false);
    this.player.view.set(1);
    this.player.load(new GridPainter(this.sketch.scene()), tracks);
    this.player.toggle();
    part(document, "#play").focus({ preventScroll: true });
  }

  save() {
    const file = this.sketch.file();
    const link = Object.assign(document.createElement("a"), { download: file.name });
    link.href = URL.createObjectURL(file);
    link.click();
  }

  async copy() {
    const program = await ask("program", this.trial());
    if (!program) return;
    const popover = part(document, "#program");
    const area = /** @type {HTMLTextAreaElement} */ (part(popover, "textarea"));
    const isCopied = await navigator.clipboard.writeText(program).then(() => true, () => false);
    area.value = program;
    part(popover, "p").textContent = isCopied ? "Copied to the clipboard." : "Copy this:";
    popover.showPopover();
    if (!isCopied) area.select();
  }
}

async function openPlayground() {
  const { searches, heuristics, file } = await pageData();
  const form = /** @type {HTMLFormElement} */ (part(document, "#choices"));
  for (const select of [form.first, form.second]) {
    select.append(...Object.entries(searches).map(([name, title]) => new Option(title, name)));
  }
  form.heuristic.append(...heuristics.map((/** @type {string} */ name) => new Option(name)));
  const map = file?.map ?? (await ask("map", { name: "maze", side: Number(form.side.value) }));
  if (map) new Playground(map, file);
}

openPlayground();
