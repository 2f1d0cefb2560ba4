// What covers the game while it loads, or when it cannot go on.

import { find, make } from "./dom.js";

const cover = find("#cover", HTMLElement);
const bar = find("#cover progress", HTMLProgressElement);
const text = find("#cover p", HTMLElement);

/** @param {number} fraction */
export function showProgress(fraction) {
  bar.value = fraction;
}

export function uncover() {
  cover.hidden = true;
}

/** @param {string} message */
export function showFailure(message) {
  if (text.hasAttribute("data-refused")) return; // `check.js` has given the real cause
  cover.hidden = false;
  bar.hidden = true;
  const again = make("button", { onclick: () => location.reload() }, "Try again");
  text.replaceChildren(message, again);
  again.focus();
}
