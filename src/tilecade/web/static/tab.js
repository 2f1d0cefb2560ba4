// A text that outlasts a reload, as `play.platform.Tab` describes.
//
// It is in the tab's storage only while the page is out of sight. A duplicated tab gets a copy of
// that storage, and two tabs must be two guests.

const KEY = `tilecade ${location.pathname}`;
/** @type {string | undefined} */
let kept; // until the program has asked, the storage is left alone

/** @param {boolean} isLeaving */
function store(isLeaving) {
  try {
    if (kept && isLeaving) sessionStorage.setItem(KEY, kept);
    else if (kept !== undefined) sessionStorage.removeItem(KEY);
  } catch {
    // Storage is forbidden or full, so a reload starts afresh.
  }
}

addEventListener("pagehide", () => store(true));
addEventListener("pageshow", () => store(document.hidden));
document.addEventListener("visibilitychange", () => store(document.hidden));

export const tab = {
  recall() {
    try {
      kept ??= sessionStorage.getItem(KEY) ?? "";
    } catch {
      kept = "";
    }
    store(document.hidden);
    return kept;
  },
  /** @param {string} text */
  remember(text) {
    kept = text;
    store(document.hidden);
  },
};
