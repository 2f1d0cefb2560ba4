// Says why the game cannot start, where `main.js` cannot even run to say so.
// It is no module, and keeps to syntax that the oldest browsers read.

{
  const TOO_OLD = "This browser is too old to run the game. Try a new Chrome, Firefox or Safari.";
  let refusal = "";

  /** @param {string} message */
  function refuse(message) {
    refusal = refusal || message;
    showRefusal();
  }

  function showRefusal() {
    const bar = document.querySelector("#cover progress");
    const text = document.querySelector("#cover p");
    if (!refusal || !bar || !text) return;
    bar.setAttribute("hidden", "");
    text.setAttribute("data-refused", "");
    text.textContent = refusal;
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    if (event.target instanceof HTMLScriptElement) {
      refuse("The game did not download in full. Check your connection, and reload the page.");
    } else if (event.error instanceof SyntaxError) refuse(TOO_OLD);
  }

  if (location.protocol === "file:") {
    refuse("This page must come from a web server. Upload its folder, or serve it locally.");
  } else if (typeof WebAssembly !== "object") {
    refuse("The game needs WebAssembly, which this browser lacks or has switched off.");
  } else if (!("noModule" in document.createElement("script") && "DecompressionStream" in window)) {
    refuse(TOO_OLD);
  }
  addEventListener("error", onError, true);
  addEventListener("DOMContentLoaded", showRefusal);
}
