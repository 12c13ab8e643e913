// The page of a saved replay.

async function openReplay() {
  const { scene, tracks } = await pageData();
  const painter = scene.shades
    ? new (scene.isHex ? HexPainter : GridPainter)(await unpackGrid(scene))
    : new GraphPainter(await unpackGraph(scene));
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (frame) {
    new ResizeObserver(() => {
      if (document.body.offsetHeight) frame.style.height = `${document.body.offsetHeight + 2}px`;
    }).observe(document.body);
  }
  new Player(new Tip()).load(painter, await Promise.all(tracks.map(unpackTrack)));
}

/** @param {any} raw */
async function unpackGrid(raw) {
  /** @type {GridScene} */
  const facts = raw;
  return { ...facts, shades: await bytesOf(raw.shades), costs: await floatsOf(raw.costs) };
}

/** @param {any} raw @returns {Promise<GraphScene>} */
async function unpackGraph(raw) {
  return {
    ...raw,
    x: await floatsOf(raw.x),
    y: await floatsOf(raw.y),
    tails: await intsOf(raw.tails),
    heads: await intsOf(raw.heads),
    oneWay: await bytesOf(raw.oneWay),
  };
}

openReplay();
