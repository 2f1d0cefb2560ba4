// Answers one question, for `errands.js`.

import { loadPython } from "./load.js";

addEventListener("message", async ({ data }) => {
  try {
    const python = await loadPython(() => {});
    postMessage(python.pyimport("tilecade.workers").answer(python.toPy(data)).toJs());
  } catch (error) {
    reportError(error);
  }
});
