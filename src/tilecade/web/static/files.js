// Files that the player picks or drops, and those that the game hands over.

import { make } from "./dom.js";
import { report } from "./inputs.js";

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

const FOLDER = "/tmp/picked";
const MOST_MEGABYTES = 64; // above the limit of every kind of file, which its reader then names
const picker = make("input", { type: "file", multiple: true, hidden: true });

/** @param {string} suffixes */
export function pick(suffixes) {
  // A phone greys out every file whose suffix it does not know.
  picker.accept = matchMedia("(pointer: coarse)").matches ? "" : suffixes;
  picker.click();
}

/** @type {(name: string, data: PyBuffer) => void} */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data.toJs()], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("pyodide").PyodideAPI["FS"]} files */
export function watchFiles(files) {
  /** @param {File} file */
  const take = async (file) => {
    try {
      if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
      const path = `${FOLDER}/${file.name}`;
      files.writeFile(path, new Uint8Array(await file.arrayBuffer()));
      report("file", path);
    } catch (error) {
      report("trouble", `Cannot read ${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  };
  files.mkdirTree(FOLDER);
  document.body.append(picker);
  picker.onchange = () => {
    for (const file of picker.files ?? []) take(file);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) take(file);
  });
}
