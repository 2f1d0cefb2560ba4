// Keeps the player's folder in IndexedDB. Each site has its own.
//
// One transaction takes in what other tabs have stored and then stores what has changed here, so
// no tab writes over what it has not seen. `web/database.py` has the other half.

import { report } from "./inputs.js";
import { HOME } from "./load.js";

/**
 * @typedef {import("pyodide").PyodideAPI["FS"]} Files
 * @typedef {Record<string, number>} Versions by path: a random number, new with each change
 * @typedef {{write_again(): void, count_unstored(): number, note_stored(count: number): void}} Database
 */

const NAME = `tilecade ${new URL(".", location.href).pathname}`;
const STORE = "files";
const VERSIONS = "versions";
const DATABASE = `${HOME}/tilecade.db`;
const WORKING_FILE = /^\.|\.backup$|-journal$/; // a transaction is whole without them
const LOOK_MILLISECONDS = 100;
const RETRY_MILLISECONDS = 10_000;
const LASTS = "What you do now lasts only until this page is closed.";

export class Storage {
  /** @type {Database | undefined} */
  database;
  #files;
  /** @type {IDBDatabase | undefined} */
  #stored;
  /** @type {Versions} */
  #versions = {};
  /** @type {Map<string, string>} */
  #stamps = new Map(); // of the files here, when they were as stored
  #tabs = new BroadcastChannel(NAME);
  #isBehind = true;
  #hasFailed = false;
  #restsUntil = 0;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
    files.mkdirTree(HOME);
  }

  async open() {
    try {
      const request = indexedDB.open(NAME);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#stored = await new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    } catch {
      return report("trouble", `This browser lets the page store nothing. ${LASTS}`);
    }
    await this.#look();
    this.#tabs.onmessage = () => {
      this.#isBehind = true;
    };
    setInterval(() => this.#look(), LOOK_MILLISECONDS);
    document.addEventListener("visibilitychange", () => {
      this.#isBehind = true; // a page that slept has missed the others' messages
      this.#look();
    });
  }

  async #look() {
    if (performance.now() < this.#restsUntil) return;
    if (!this.#isBehind && !this.#changed().length) return;
    this.#restsUntil = Infinity;
    this.#isBehind = false;
    try {
      await this.#exchange();
      [this.#restsUntil, this.#hasFailed] = [0, false];
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const why = isFull ? "The browser's storage is full." : "The browser could not save.";
      if (!this.#hasFailed) report("trouble", `${why} ${LASTS}`);
      this.#hasFailed = this.#isBehind = true;
      this.#restsUntil = performance.now() + RETRY_MILLISECONDS;
    }
  }

  #exchange() {
    return new Promise((resolve, reject) => {
      const transaction = /** @type {IDBDatabase} */ (this.#stored).transaction(STORE, "readwrite");
      transaction.onabort = () => reject(transaction.error);
      const store = transaction.objectStore(STORE);
      const index = store.get(VERSIONS);
      index.onsuccess = () => {
        /** @type {Versions} */
        const theirs = index.result ?? {};
        const paths = Object.keys({ ...theirs, ...this.#versions });
        const news = paths.filter((path) => theirs[path] !== this.#versions[path]);
        const reads = news.map((path) => store.get(path));
        store.count().onsuccess = () => {
          // Requests finish in order, so all is here now.
          this.#takeIn(new Map(news.map((path, at) => [path, reads[at].result])));
          this.#versions = theirs;
          const done = this.#put(store);
          transaction.oncomplete = () => resolve(done());
        };
      };
    });
  }

  /** @param {Map<string, Uint8Array | undefined>} news */
  #takeIn(news) {
    const ours = this.#changed();
    for (const [path, data] of news) {
      if (ours.includes(path) && path !== DATABASE) continue; // the later change wins
      if (data) {
        this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.#files.writeFile(path, data);
        this.#stamps.set(path, this.#stamp(path));
      } else if (this.#stamps.delete(path)) this.#files.unlink(path);
    }
    if (news.has(DATABASE)) this.database?.write_again();
  }

  /** Return what to do once it has gone through. @param {IDBObjectStore} store */
  #put(store) {
    const changed = this.#changed();
    const [versions, stamps] = [{ ...this.#versions }, this.#stampAll()];
    const writes = this.database?.count_unstored() ?? 0;
    for (const path of changed) {
      if (stamps.has(path)) {
        store.put(this.#files.readFile(path), path);
        versions[path] = Math.random();
      } else {
        store.delete(path);
        delete versions[path];
      }
    }
    if (changed.length) store.put(versions, VERSIONS);
    return () => {
      [this.#versions, this.#stamps] = [versions, stamps];
      this.database?.note_stored(writes);
      if (changed.length) this.#tabs.postMessage("stored");
    };
  }

  #changed() {
    const [before, now] = [this.#stamps, this.#stampAll()];
    const paths = new Set([...before.keys(), ...now.keys()]);
    const isUnstored = this.database?.count_unstored();
    return [...paths].filter(
      (path) => before.get(path) !== now.get(path) || (path === DATABASE && isUnstored),
    );
  }

  /** @param {Map<string, string>} stamps */
  #stampAll(folder = HOME, stamps = new Map()) {
    for (const name of this.#files.readdir(folder)) {
      if (WORKING_FILE.test(name)) continue;
      const path = `${folder}/${name}`;
      if (this.#files.isDir(this.#files.stat(path).mode)) this.#stampAll(path, stamps);
      else stamps.set(path, this.#stamp(path));
    }
    return stamps;
  }

  /** A file that is replaced whole gets a new inode. @param {string} path */
  #stamp(path) {
    const { ino, size, mtime } = this.#files.stat(path);
    return `${ino} ${size} ${Number(mtime)}`;
  }
}
