// Keys go to the game, except those that type in a field or belong to the browser.

import { report } from "./inputs.js";
import { tabMoves } from "./menu.js";
import { useFingers } from "./pictures.js";

const ENDS_TYPING = ["Enter", "NumpadEnter", "Escape"];
const BROWSERS_OWN = /^F(5|6|11|12)$/;

/** @param {KeyboardEvent} event */
function isForTheGame({ code, target, metaKey, altKey, isComposing }) {
  if (metaKey || isComposing || BROWSERS_OWN.test(code)) return false;
  if (code === "Tab") return !(altKey || tabMoves());
  if (target instanceof HTMLInputElement) return ENDS_TYPING.includes(code);
  // A button that is not one of the menu's rows, such as Back, is pressed as on any page.
  const isOwnButton = target instanceof HTMLButtonElement && !target.closest("[data-row]");
  return !(isOwnButton && (code === "Enter" || code === "Space"));
}

export function watchKeyboard() {
  addEventListener("keydown", (event) => {
    if (!isForTheGame(event)) return;
    const isShortcut = event.ctrlKey && event.key.length === 1 && event.code !== "Space";
    if (!isShortcut) event.preventDefault();
    if (!(event.target instanceof HTMLInputElement)) useFingers(false);
    if (!event.repeat) report("key", event.code, true);
  });
  addEventListener("keyup", (event) => report("key", event.code, false));
  addEventListener("blur", () => report("interrupted"));
  document.addEventListener("visibilitychange", () => document.hidden && report("interrupted"));
}
