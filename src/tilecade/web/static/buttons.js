// The buttons that fingers hold in a game. Each finger is followed by itself, and may slide from
// one direction to another.

import { find, make } from "./dom.js";
import { report } from "./inputs.js";

/** @typedef {{key: string, label: string, place: string, icon: string}} Button */

const WAYS = ["left", "right", "up", "down"];
const panel = find("#buttons", HTMLElement);
const bar = make("div", { className: "bar" });
/** @type {Map<number, HTMLElement>} */
const held = new Map(); // by finger

/** @param {Button[]} buttons */
export function showButtons(buttons) {
  for (const finger of held.keys()) letGo(finger);
  const [barred, placed] = [false, true].map((hasPlace) =>
    buttons.filter(({ place }) => Boolean(place) === hasPlace).map(makeButton),
  );
  bar.replaceChildren(...barred);
  panel.replaceChildren(bar, ...placed);
}

/** @param {Button} button */
function makeButton({ key, label, place, icon }) {
  const picture = icon || (WAYS.includes(place) ? place : "");
  const element = make("button", { ariaLabel: label, className: place }, picture ? "" : label);
  Object.assign(element.dataset, { key, icon: picture });
  return element;
}

/** @type {(finger: number, button: HTMLElement) => void} */
function press(finger, button) {
  if (!button.classList.contains("held")) report("button", button.dataset.key, true);
  held.set(finger, button);
  button.classList.add("held");
}

/** @param {number} finger */
function letGo(finger) {
  const button = held.get(finger);
  held.delete(finger);
  if (!button || [...held.values()].includes(button)) return;
  button.classList.remove("held");
  report("button", button.dataset.key, false);
}

/** @param {Element | null | undefined} element */
const isWay = (element) =>
  element instanceof HTMLElement && WAYS.includes(`${element.dataset.icon}`);

export function watchButtons() {
  panel.addEventListener("pointerdown", ({ target, pointerId }) => {
    if (target instanceof HTMLButtonElement) press(pointerId, target);
  });
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const from = held.get(pointerId);
    const to = from && document.elementFromPoint(clientX, clientY);
    if (to === from || !(isWay(from) && isWay(to))) return;
    letGo(pointerId);
    press(pointerId, /** @type {HTMLElement} */ (to));
  });
  addEventListener("pointerup", ({ pointerId }) => letGo(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => letGo(pointerId));
  // A screen reader clicks with no finger.
  panel.addEventListener("click", ({ target, detail }) => {
    if (detail || !(target instanceof HTMLButtonElement)) return;
    for (const down of [true, false]) report("button", target.dataset.key, down);
  });
  // Or a long press would open a menu, and a tap's click would land on the page that it opens.
  panel.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  panel.addEventListener("contextmenu", (event) => event.preventDefault());
}
