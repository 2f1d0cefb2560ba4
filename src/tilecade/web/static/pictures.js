// The page's canvases: what goes on them, and where they and the menu stand.

import { find, make } from "./dom.js";
import { report } from "./inputs.js";
import { rasterise } from "./raster.js";

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */

const stage = find("#stage", HTMLElement);
const game = find("#game", HTMLCanvasElement);
const map = find("#map", HTMLCanvasElement);
export const aside = make("canvas", { className: "aside", ariaHidden: "true" });
export const logo = make("canvas", { className: "logo", ariaHidden: "true" });
export const plot = make("canvas", { role: "img", ariaLabel: "A plot of the results" });
const slots = [game, map, aside, logo, plot];

/** @type {(commands: PyBuffer, pixels: PyBuffer) => void} */
export function paint(commands, pixels) {
  const [list, bytes] = [commands.getBuffer("i32"), pixels.getBuffer("u8")];
  try {
    rasterise(/** @type {Int32Array} */ (list.data), /** @type {Uint8Array} */ (bytes.data), show);
  } finally {
    list.release();
    bytes.release();
  }
}

/** @type {(slot: number, image: ImageData) => void} */
function show(slot, image) {
  const canvas = slots[slot];
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.style.setProperty("--width", `${image.width}`);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {{scale: number, map: Rect, page: Rect, thumbs: number}} layout */
export function showLayout(layout) {
  document.body.style.setProperty("--scale", `${layout.scale}px`);
  document.body.style.setProperty("--thumbs", `${layout.thumbs}px`);
  map.hidden = !layout.map[2];
  place(map, layout.map);
  place(find("#menu", HTMLElement), layout.page);
}

/** @type {(element: HTMLElement, rect: Rect) => void} */
function place({ style }, rect) {
  for (const [index, name] of ["--x", "--y", "--w", "--h"].entries()) {
    style.setProperty(name, `${rect[index]}`);
  }
}

let isTouched = matchMedia("(pointer: coarse)").matches;

function measure() {
  const { width, height } = stage.getBoundingClientRect();
  if (width && height) report("screen", width, height, devicePixelRatio, isTouched);
}

/** The layout follows what the player last used. @param {boolean} inUse */
export function useFingers(inUse) {
  if (isTouched === inUse) return;
  isTouched = inUse;
  measure();
}

/** @param {boolean} wanted */
export function showFullScreen(wanted) {
  // It is refused unless the player has just asked, and an iPhone has none.
  if (wanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function watchScreen() {
  measure();
  addEventListener("touchend", () => useFingers(true));
  addEventListener("resize", measure);
  game.addEventListener("contextrestored", measure);
  game.addEventListener("pointerdown", (event) => report("click", event.offsetX, event.offsetY));
}
