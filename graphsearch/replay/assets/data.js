// Unpack what page.py packed. The page joins these files into one script, in page.py's order.

/** @typedef {Awaited<ReturnType<typeof unpackTrack>>} Track */
/** @typedef {Awaited<ReturnType<typeof unpackGrid>>} GridScene */
/** @typedef {Awaited<ReturnType<typeof unpackGraph>>} GraphScene */

/** @param {string} text */
async function bytesOf(text) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let at = 0; at < packed.length; at++) packed[at] = binary.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
async function intsOf(text) {
  const planes = await bytesOf(text);
  const count = planes.length / 4;
  const values = new Int32Array(count);
  for (let at = 0, value = 0; at < count; at++) {
    let folded = 0;
    for (let plane = 0; plane < 4; plane++) folded |= planes[plane * count + at] << (8 * plane);
    value = (value + ((folded >>> 1) ^ -(folded & 1))) | 0;
    values[at] = value;
  }
  return values;
}

/** @param {string} text */
async function floatsOf(text) {
  return new Float32Array((await intsOf(text)).buffer);
}

/** @param {any} raw */
async function unpackTrack(raw) {
  /** @type {{name: string, container: string, scored: boolean, verdict: string, outcome: string,
   *          cost: string | null, expanded: number, starts: number[], goals: number[]}} */
  const facts = raw;
  return {
    ...facts,
    path: await intsOf(raw.path),
    times: await intsOf(raw.times),
    nodes: await intsOf(raw.nodes),
    states: await bytesOf(raw.states),
    parentGaps: await intsOf(raw.parentGaps),
    costs: await floatsOf(raw.costs),
    ranks: await intsOf(raw.ranks),
    estimates: await floatsOf(raw.estimates),
  };
}

/** @param {any} raw */
async function unpackGrid(raw) {
  /** @type {{height: number, width: number, costRange: string[] | null, shape?: number[],
   *          across?: number, reach?: number, note?: string, isHex?: boolean}} */
  const facts = raw;
  return { ...facts, shades: await bytesOf(raw.shades) };
}

/** @param {any} raw */
async function unpackGraph(raw) {
  /** @type {{labels: string[], costs: string[], spacing: number}} */
  const facts = raw;
  return {
    ...facts,
    x: await floatsOf(raw.x),
    y: await floatsOf(raw.y),
    tails: await intsOf(raw.tails),
    heads: await intsOf(raw.heads),
    oneWay: await bytesOf(raw.oneWay),
  };
}
