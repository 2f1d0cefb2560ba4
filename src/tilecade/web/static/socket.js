// A WebSocket that is asked for its messages, as `web/browser.py` describes.

/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

const HIDDEN_FRAME_MILLISECONDS = 200;
let hasDialled = false; // other pages just stand still while hidden
let onMessage = () => {};

/**
 * A hidden tab gets no animation frames, and a host drops whoever is silent. Its timers may be
 * slowed to one a minute, so the host's messages, which come every second, give frames too.
 * @param {() => void} frame
 */
export function keepLinksAlive(frame) {
  let last = 0;
  onMessage = () => {
    if (!document.hidden || !hasDialled) return;
    if (performance.now() - last < HIDDEN_FRAME_MILLISECONDS) return;
    last = performance.now();
    frame();
  };
  setInterval(onMessage, 2 * HIDDEN_FRAME_MILLISECONDS);
}

export class Socket {
  /** @type {"open" | "unanswered" | "closed" | "foreign"} */
  state = "open";
  /** @type {Uint8Array[]} */
  #unread = [];
  /** @type {Uint8Array<ArrayBuffer>[] | null} */
  #unsent = []; // until it opens
  /** @type {WebSocket | undefined} */
  #socket;

  /** @param {string} url */
  constructor(url) {
    hasDialled = true;
    try {
      this.#socket = new WebSocket(url);
    } catch {
      this.state = "unanswered"; // as for ws:// from a secure page
      return;
    }
    const socket = this.#socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      for (const data of this.#unsent ?? []) socket.send(data);
      this.#unsent = null;
    };
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) {
        this.#unread.push(new Uint8Array(data));
        return onMessage();
      }
      this.state = "foreign";
      socket.close();
    };
    socket.onclose = () => {
      if (this.state === "open") this.state = this.#unsent ? "unanswered" : "closed";
    };
  }

  /** @param {PyBuffer} bytes */
  send(bytes) {
    const data = bytes.toJs();
    if (this.#unsent) this.#unsent.push(data);
    else if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  receive() {
    return this.#unread.shift();
  }

  close() {
    this.#socket?.close();
  }
}
