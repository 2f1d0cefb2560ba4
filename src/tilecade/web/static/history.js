// The browser's history has an entry for each screen above the first, so that Back goes back one.

import { tap } from "./inputs.js";

let wanted = { depth: 0, fragment: "" };
let at = history.state?.depth ?? 0; // a reload keeps the entries
let isMoving = false;

/** @param {[depth: number, fragment: string]} place */
export function showPlace([depth, fragment]) {
  wanted = { depth, fragment };
  document.body.classList.toggle("first-screen", depth === 0);
  catchUp();
}

function catchUp() {
  if (isMoving) return;
  if (at > wanted.depth) {
    isMoving = true;
    return history.go(wanted.depth - at);
  }
  const url = location.pathname + location.search + (wanted.fragment && `#${wanted.fragment}`);
  if (!history.state) history.replaceState({ depth: at }, "");
  while (at < wanted.depth) history.pushState({ depth: ++at }, "");
  history.replaceState({ depth: at }, "", url);
}

export function watchHistory() {
  addEventListener("popstate", ({ state }) => {
    if (!state) return location.reload(); // another fragment was typed
    const wentBack = !isMoving && state.depth < at;
    at = state.depth;
    isMoving = false;
    if (!wentBack) return catchUp();
    tap("Escape");
    setTimeout(catchUp, 100); // if the screen does not change, it needs its entry again
  });
}
