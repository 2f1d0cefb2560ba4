// What covers the game while it loads, or when it cannot go on.

import { find, make } from "./dom.js";

const cover = find("#cover", HTMLElement);
const bar = find("#cover progress", HTMLProgressElement);

/** @param {number} fraction */
export function showProgress(fraction) {
  bar.value = fraction;
}

export function uncover() {
  cover.hidden = true;
}

/** @param {string} message */
export function showFailure(message) {
  cover.hidden = false;
  bar.hidden = true;
  const again = make("button", { onclick: () => location.reload() }, "Try again");
  find("#cover p", HTMLElement).replaceChildren(message, again);
  again.focus();
}
