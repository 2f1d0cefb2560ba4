// Gamepads have no events for their buttons, so they are looked at before each frame.

import { report } from "./inputs.js";
import { useFingers } from "./pictures.js";

let before = "[]";

export function readPads() {
  // Some browsers keep pads from a page that came by plain http.
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  const states = pads.map(({ index, buttons, axes }) => [
    index,
    buttons.map(({ pressed }) => pressed),
    axes.slice(0, 2).map((tilt) => Math.round(20 * tilt) / 20),
  ]);
  const now = JSON.stringify(states);
  if (now === before) return;
  before = now;
  if (now.includes("true")) useFingers(false);
  report("pads", states);
}
