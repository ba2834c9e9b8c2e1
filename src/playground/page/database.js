// Runs SQL in workers. A query whose signal is aborted never gives a result.

/** @typedef {{columns: string[], rows: (string | null)[][], isCut: boolean}} Table */
/**
 * @typedef {object} Failure
 * @property {string} message
 * @property {number} done how many statements ran before it
 * @property {string} ran their text
 * @property {"open" | "rolled back" | "none"} transaction what has become of one that was under way
 */
/** The tables of the statements before any failure. @typedef {{tables: Table[], failure?: Failure}} Outcome */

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
  run(sql, signal, mostRows = Infinity) {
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
      const fail = () => {
        end();
        reject(new Error("SQLite could not start. It needs WebAssembly, and the page's server. Reload the page."));
      };
      signal.addEventListener("abort", abandon);
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abandon);
        if (!data) return fail();
        this.#idle.push(worker);
        resolve(data);
      };
      worker.onerror = fail;
      worker.postMessage({ sql, mostRows });
    });
  }
}
