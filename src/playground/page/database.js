// Runs SQL in workers. A query whose signal is aborted never gives a result.

/** @typedef {{columns: string[], rows: (string | null)[][], isCut: boolean}} Table */
/** The tables of the statements before any error. @typedef {{tables: Table[], error: string}} Outcome */

// Starting a worker costs more than letting a short query finish.
const GRACE_MS = 200;

export class Database {
  /** @type {Worker[]} */
  #idle = [];
  #graceMs;

  /** Queries that overlap get a connection each. */
  constructor(graceMs = GRACE_MS) {
    this.#graceMs = graceMs;
  }

  /** @param {string} sql @param {AbortSignal} signal @returns {Promise<Outcome>} */
  run(sql, signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const worker = this.#idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      let timer = 0;
      const end = () => {
        worker.onmessage = null;
        worker.terminate();
      };
      const abandon = () => {
        reject(signal.reason);
        if (this.#graceMs) timer = setTimeout(end, this.#graceMs);
        else end();
      };
      signal.addEventListener("abort", abandon);
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abandon);
        this.#idle.push(worker);
        resolve(data);
      };
      worker.onerror = () => {
        end();
        reject(new Error("SQLite could not run. Check that the page's server is still there, and reload."));
      };
      worker.postMessage(sql);
    });
  }
}
