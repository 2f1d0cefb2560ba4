// Long work goes to a worker with a Python of its own, which lasts as long as the work does.

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

export class Errand {
  /** @type {Uint8Array | undefined} */
  #reply;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @param {PyBuffer} question */
  constructor(question) {
    this.#worker.onmessage = ({ data }) => this.#end(data);
    this.#worker.onerror = () => this.cancel();
    this.#worker.postMessage(question.toJs());
  }

  reply() {
    return this.#reply;
  }

  cancel() {
    this.#end(new Uint8Array());
  }

  /** @param {Uint8Array} reply */
  #end(reply) {
    this.#reply ??= reply;
    this.#worker.terminate();
  }
}
