// Carries out the draw lists of `web/drawing/canvas.py`, on pixels in memory.
//
// A 2D context would smooth edges, take several microseconds for each of a frame's many small
// pictures, and may lose them all when a phone sleeps.

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {Int32Array<ArrayBuffer>} pixels each is 0xAABBGGRR, which is RGBA in memory
 * @property {boolean} opaque
 * @property {number[]} [runs] of a finished one: each opaque run's row, start and end
 */

const [NEW, PIXELS, SCALE, FILL, BLIT, BLIT_ALL, SHOW, FREE, FINISH] = Array(9).keys();
const HOLE = 0xffff00ff | 0;
const SHORTEST_VIEW = 32; // below this, a loop is quicker than making a view of the pixels

/** @type {Map<number, Picture>} */
const pictures = new Map();

/**
 * @param {Int32Array} commands
 * @param {Uint8Array} bytes the pixels of new pictures
 * @param {(slot: number, image: ImageData) => void} show
 */
export function rasterise(commands, bytes, show) {
  let at = 0;
  const next = () => commands[at++];
  const picture = () => /** @type {Picture} */ (pictures.get(next()));
  const added = () => {
    const [number, width, height] = [next(), next(), next()];
    const made = { width, height, pixels: new Int32Array(width * height), opaque: false };
    pictures.set(number, made);
    return made;
  };
  while (at < commands.length) {
    switch (next()) {
      case NEW: {
        const [made, colour] = [added(), next()];
        made.opaque = colour !== 0;
        if (colour) made.pixels.fill(colour);
        break;
      }
      case PIXELS: {
        const [{ pixels }, start] = [added(), next()];
        new Uint8Array(pixels.buffer).set(bytes.subarray(start, start + pixels.byteLength));
        break;
      }
      case SCALE: {
        const [made, source] = [added(), picture()];
        made.opaque = source.opaque;
        (next() ? averageInto : sampleInto)(made, source);
        break;
      }
      case FILL:
        fill(picture(), next(), next(), next(), next(), next());
        break;
      case BLIT:
        blit(picture(), picture(), next(), next(), next(), over);
        break;
      case BLIT_ALL: {
        const [target, mix] = [picture(), next() ? lighten : over];
        for (let left = next(); left; left--) blit(target, picture(), next(), next(), 255, mix);
        break;
      }
      case SHOW: {
        const [shown, slot] = [picture(), next()];
        cutHole(shown, next(), next(), next(), next());
        show(slot, new ImageData(new Uint8ClampedArray(shown.pixels.buffer), shown.width));
        break;
      }
      case FINISH:
        findRuns(picture());
        break;
      case FREE:
        for (let left = next(); left; left--) pictures.delete(next());
    }
  }
}

/** @type {(on: Picture, colour: number, x: number, y: number, wide: number, tall: number) => void} */
function fill({ width, height, pixels }, colour, x, y, wide, tall) {
  const [left, right] = [Math.max(0, x), Math.max(0, Math.min(width, x + wide))];
  for (let row = Math.max(0, y); row < Math.min(height, y + tall); row++) {
    pixels.fill(colour, row * width + left, row * width + right);
  }
}

/** @type {(on: Picture, x: number, y: number, wide: number, tall: number) => void} */
function cutHole({ width, pixels }, x, y, wide, tall) {
  for (let row = y; row < y + tall; row++) {
    for (let at = row * width + x, end = at + wide; at < end; at++) {
      if (pixels[at] === HOLE) pixels[at] = 0;
    }
  }
}

/** @typedef {(under: number, pixel: number, alpha: number) => number} Mix */

/** @type {(on: Picture, source: Picture, x: number, y: number, opacity: number, mix: Mix) => void} */
function blit(target, source, x, y, opacity, mix) {
  const covers = opacity === 255 && mix === over;
  const { runs, width, height, pixels: from } = source;
  if (covers && source.opaque && !x && !y && width === target.width && height === target.height) {
    target.pixels.set(from);
    return;
  }
  if (covers && source.opaque) {
    for (let row = 0; row < height; row++) copyRun(target, source, x, y, row, 0, width);
    return;
  }
  if (covers && runs) {
    for (let at = 0; at < runs.length; at += 3) {
      copyRun(target, source, x, y, runs[at], runs[at + 1], runs[at + 2]);
    }
    return;
  }
  const left = Math.max(0, x);
  const length = Math.min(target.width, x + width) - left;
  const into = target.pixels;
  for (let row = Math.max(0, y); row < Math.min(target.height, y + height); row++) {
    let at = row * target.width + left;
    let read = (row - y) * width + left - x;
    for (const end = at + length; at < end; at++, read++) {
      const pixel = from[read];
      const alpha = pixel >>> 24;
      if (alpha === 255 && covers) into[at] = pixel;
      else if (alpha) into[at] = mix(into[at], pixel, ((alpha * opacity) / 255) | 0);
    }
  }
}

/**
 * Copy a part of one row of a source that is placed at x and y.
 * @type {(on: Picture, source: Picture, ...numbers: [number, number, number, number, number]) => void}
 */
function copyRun({ width, height, pixels: into }, source, x, y, row, start, end) {
  if (y + row < 0 || y + row >= height) return;
  const from = source.pixels;
  const first = Math.max(start, -x);
  let at = (y + row) * width + x + first;
  let read = row * source.width + first;
  const last = read + Math.min(end, width - x) - first;
  if (last - read >= SHORTEST_VIEW) into.set(from.subarray(read, last), at);
  else while (read < last) into[at++] = from[read++];
}

/** @param {Picture} picture one with no partial alpha */
function findRuns(picture) {
  const { width, height, pixels } = picture;
  picture.runs = [];
  for (let row = 0; row < height; row++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && pixels[row * width + x]) x++;
      if (x > start) picture.runs.push(row, start, x);
    }
  }
}

/** @type {Mix} */
function over(under, pixel, alpha) {
  const underAlpha = under >>> 24;
  if (!underAlpha) return (pixel & 0xffffff) | (alpha << 24);
  // Red and blue are mixed in one multiplication, in 256ths.
  const share = alpha + (alpha >> 7);
  const redAndBlue = Math.imul(pixel & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share);
  const green = (pixel & 0xff00) * share + (under & 0xff00) * (256 - share);
  const both = underAlpha + (((255 - underAlpha) * share) >> 8);
  return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00) | (both << 24);
}

/** @type {Mix} */
function lighten(under, pixel) {
  let sum = under & 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    sum |= Math.min(255, ((under >> shift) & 255) + ((pixel >> shift) & 255)) << shift;
  }
  return sum;
}

/** @type {(made: Picture, source: Picture) => void} */
function sampleInto({ width, height, pixels }, source) {
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * source.height) / height) * source.width;
    for (let x = 0; x < width; x++) {
      pixels[at++] = source.pixels[row + Math.floor(((x + 0.5) * source.width) / width)];
    }
  }
}

/**
 * Each new pixel is the mean of what it covers.
 * @type {(made: Picture, source: Picture) => void}
 */
function averageInto({ width, height, pixels }, source) {
  const from = new Uint8Array(source.pixels.buffer);
  const into = new Uint8ClampedArray(pixels.buffer);
  const [across, down] = [shares(source.width, width), shares(source.height, height)];
  for (let at = 0; at < into.length; at++) {
    let sum = 0;
    for (const [y, tall] of down[Math.floor(at / 4 / width)]) {
      for (const [x, wide] of across[(at >> 2) % width]) {
        sum += from[4 * (y * source.width + x) + (at & 3)] * tall * wide;
      }
    }
    into[at] = sum;
  }
}

/**
 * For each of `after` new pixels in a line: the old ones that it covers, and their shares of it.
 * @type {(before: number, after: number) => [number, number][][]}
 */
function shares(before, after) {
  return Array.from({ length: after }, (_, index) => {
    const [start, end] = [(index * before) / after, ((index + 1) * before) / after];
    return Array.from({ length: Math.ceil(end) - Math.floor(start) }, (_, offset) => {
      const old = Math.floor(start) + offset;
      return [old, (Math.min(end, old + 1) - Math.max(start, old)) / (end - start)];
    });
  });
}
