// Starts Python, with tilecade ready to import. It also runs in a worker, so it uses no element.

/**
 * @typedef {object} Parts what `site/files.py` says of the files
 * @property {string} runtime its folder
 * @property {number} bytes of the three large downloads
 * @property {import("pyodide").Lockfile} lock
 * @property {string} sitePackages
 */

const DOWNLOADS_SHARE = 0.9; // of the progress; the rest is Python's start
const TAR_BLOCK = 512;
export const HOME = "/home/player";

/** Its message is for the player. */
export class LoadError extends Error {}

/** @param {(fraction: number) => void} onProgress */
export async function loadPython(onProgress) {
  const { parts, loadPyodide, createPyodideModule, wasm, library, program } = await downloadAll(
    (fraction) => onProgress(DOWNLOADS_SHARE * fraction),
  ).catch((cause) => {
    const message = "The game did not download in full. Check your connection.";
    throw new LoadError(message, { cause });
  });
  const python = await startWith(wasm, library, () =>
    loadPyodide({
      indexURL: new URL(parts.runtime, import.meta.url).href,
      lockFileContents: parts.lock,
      createPyodideModule,
      env: { TILECADE_HOME: HOME, PYTHONDONTWRITEBYTECODE: "1" },
    }),
  );
  for (const [name, data] of untar(new Uint8Array(program))) {
    const path = `${parts.sitePackages}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data);
  }
  onProgress(1);
  return python;
}

/** @param {(fraction: number) => void} onProgress */
async function downloadAll(onProgress) {
  /** @type {Parts} */
  const parts = await (await get("parts.json")).json();
  let received = 0;
  const count = (/** @type {number} */ bytes) => {
    received += bytes;
    onProgress(received / parts.bytes);
  };
  const [loader, module, wasm, library, program] = await Promise.all([
    /** @type {Promise<typeof import("pyodide")>} */ (import(`${parts.runtime}pyodide.js`)),
    import(`${parts.runtime}pyodide.asm.js`),
    download(`${parts.runtime}wasm.bin`, count),
    download(`${parts.runtime}library.bin`, count),
    download("program.bin", count),
  ]);
  const { loadPyodide } = loader;
  return { parts, loadPyodide, createPyodideModule: module.default, wasm, library, program };
}

/** @param {string} path */
async function get(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/**
 * Each is in gzip, whose checksum tells of a file that is cut short or damaged.
 * @type {(path: string, count: (bytes: number) => void) => Promise<ArrayBuffer>}
 */
async function download(path, count) {
  const counter = new TransformStream({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const { body } = await get(path);
  const unpacked = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer().catch((error) => {
    // Or the browser's cache would answer the next try with the same bad copy.
    fetch(new URL(path, import.meta.url), { cache: "reload" })
      .then((again) => again.blob())
      .catch(() => {});
    throw error;
  });
}

/**
 * Pyodide takes its two large files only from `fetch`, and waits for ever if the browser refuses
 * its WebAssembly. So both calls are stood in for while it starts.
 * @template T
 * @param {ArrayBuffer} wasm
 * @param {ArrayBuffer} library
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
function startWith(wasm, library, start) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url, options) => {
      if (`${url}`.endsWith("/pyodide.asm.wasm")) return new Response();
      return `${url}`.endsWith("/python_stdlib.zip") ? new Response(library) : fetch(url, options);
    };
    WebAssembly.instantiateStreaming = (_, imports) => {
      const made = WebAssembly.instantiate(wasm, imports);
      const message = "This browser is too old to run the game, or has too little memory.";
      made.catch((cause) => reject(new LoadError(message, { cause })));
      return made;
    };
    start().then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

/**
 * @param {Uint8Array} archive in the ustar format, of plain files
 * @returns {Generator<[name: string, data: Uint8Array]>}
 */
function* untar(archive) {
  const decoder = new TextDecoder();
  let at = 0;
  /** @type {(start: number, length: number) => string} */
  const field = (start, length) =>
    decoder.decode(archive.subarray(at + start, at + start + length)).split("\0", 1)[0];
  while (archive[at]) {
    const [name, size, folder] = [field(0, 100), parseInt(field(124, 12), 8), field(345, 155)];
    at += TAR_BLOCK;
    yield [folder ? `${folder}/${name}` : name, archive.subarray(at, at + size)];
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}
