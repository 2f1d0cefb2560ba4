// Loads the program, gives it the browser that `web/browser.py` describes, and runs its frames.

import { showButtons, watchButtons } from "./buttons.js";
import { showFailure, showProgress, uncover } from "./cover.js";
import { Errand } from "./errands.js";
import { download, pick, watchFiles } from "./files.js";
import { showPlace, watchHistory } from "./history.js";
import { takeInputs } from "./inputs.js";
import { watchKeyboard } from "./keyboard.js";
import { LoadError, loadPython } from "./load.js";
import { showMenu, showNotice } from "./menu.js";
import { readPads } from "./pads.js";
import { paint, showFullScreen, showLayout, watchScreen } from "./pictures.js";
import { keepLinksAlive, Socket } from "./socket.js";
import { speakers, watchForLeaveToSound } from "./speakers.js";
import { Storage } from "./storage.js";
import { tab } from "./tab.js";

/** @type {Record<string, (description: never) => void>} */
const parts = {
  buttons: showButtons,
  copied: (/** @type {string} */ text) =>
    text && navigator.clipboard?.writeText(text).catch(() => {}),
  fullScreen: showFullScreen,
  layout: showLayout,
  menu: showMenu,
  notice: showNotice,
  place: showPlace,
};

const browser = {
  get address() {
    return location.href;
  },
  compute: (/** @type {import("pyodide/ffi").PyBuffer} */ question) => new Errand(question),
  download,
  paint,
  pick,
  speakers,
  tab,
  /** @type {(part: string, description: string) => void} */
  show: (part, description) => parts[part](/** @type {never} */ (JSON.parse(description))),
  connect: (/** @type {string} */ url) => new Socket(url),
};

/** @type {(frame: (now: number, inputs: string) => void, useSpareTime: () => boolean) => void} */
function run(frame, useSpareTime) {
  // A message comes after the picture is shown, and with none of a timer's delay.
  const spareTime = new MessageChannel();
  let isBusy = false;
  spareTime.port1.onmessage = () => {
    isBusy = useSpareTime();
    if (isBusy) spareTime.port2.postMessage(null);
  };
  /** @param {number} milliseconds */
  const onFrame = (milliseconds) => {
    try {
      readPads();
      frame(milliseconds / 1000, takeInputs());
      if (!isBusy) spareTime.port2.postMessage(null);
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
  const storage = new Storage(python.FS);
  await storage.open();
  const program = python
    .pyimport("tilecade.web.program")
    .Program(browser, document.body.dataset.plan);
  storage.database = program.database;
  watchScreen();
  watchButtons();
  watchFiles(python.FS);
  watchForLeaveToSound();
  watchKeyboard();
  watchHistory();
  uncover();
  run(program.frame, program.use_spare_time);
} catch (error) {
  fail(error);
}
