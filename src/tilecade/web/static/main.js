// Loads the program, gives it the browser that `web/browser.py` describes, and runs its frames.

import { showFailure, showProgress, uncover } from "./cover.js";
import { showPlace, watchHistory } from "./history.js";
import { takeInputs } from "./inputs.js";
import { watchKeyboard } from "./keyboard.js";
import { LoadError, loadPython } from "./load.js";
import { showMenu, showNotice } from "./menu.js";
import { paint, showLayout, watchScreen } from "./pictures.js";
import { keepLinksAlive, Socket } from "./socket.js";
import { tab } from "./tab.js";

/** @type {Record<string, (description: never) => void>} */
const parts = { layout: showLayout, menu: showMenu, notice: showNotice, place: showPlace };

const browser = {
  get address() {
    return location.href;
  },
  paint,
  tab,
  /** @type {(part: string, description: string) => void} */
  show: (part, description) => parts[part](/** @type {never} */ (JSON.parse(description))),
  connect: (/** @type {string} */ url) => new Socket(url),
};

/** @param {(now: number, inputs: string) => void} frame */
function run(frame) {
  /** @param {number} milliseconds */
  const onFrame = (milliseconds) => {
    try {
      frame(milliseconds / 1000, takeInputs());
      requestAnimationFrame(onFrame);
    } catch (error) {
      fail(error);
    }
  };
  onFrame(performance.now());
  keepLinksAlive(() => frame(performance.now() / 1000, takeInputs()));
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  if (error instanceof LoadError) return showFailure(error.message);
  showFailure(`The game has stopped: ${String(error).trim().split("\n").at(-1)}`);
}

try {
  const python = await loadPython(showProgress);
  const program = python
    .pyimport("tilecade.web.program")
    .Program(browser, document.body.dataset.plan);
  watchScreen();
  watchKeyboard();
  watchHistory();
  uncover();
  run(program.frame);
} catch (error) {
  fail(error);
}
