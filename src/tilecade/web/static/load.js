// Starts Python, with tilecade ready to import. It also runs in a worker, so it uses no element.

/** @param {(fraction: number) => void} onProgress */
export async function loadPython(onProgress) {
  const here = new URL(".", import.meta.url).href;
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${here}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: here, env: { TILECADE_HOME: "/home/player" } });
  onProgress(0.8);
  const program = await (await fetch(`${here}program.zip`)).arrayBuffer();
  python.unpackArchive(program, "zip", { extractDir: "/lib/python3.14/site-packages" });
  return python;
}
