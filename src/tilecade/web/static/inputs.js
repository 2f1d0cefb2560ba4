// What the player has done since the last frame. `web/face.py` reads each kind.

/** @type {unknown[][]} */
let waiting = [];

/**
 * @param {string} kind
 * @param {...unknown} details
 */
export function report(kind, ...details) {
  waiting.push([kind, ...details]);
}

/** @param {string} code a `KeyboardEvent.code` */
export function tap(code) {
  report("key", code, true);
  report("key", code, false);
}

export function takeInputs() {
  const taken = waiting.length ? JSON.stringify(waiting) : "";
  waiting = [];
  return taken;
}
