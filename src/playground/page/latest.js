// Ends the last job when the next one starts, so that no answer outlives its question.

export class Latest {
  #controller = new AbortController();
  #report;

  /** @param {(message: string) => void} report is given "" as a job starts, and the message if it fails */
  constructor(report) {
    this.#report = report;
  }

  stop() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} job */
  async start(job) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#report("");
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) this.#report(/** @type {Error} */ (error).message);
    }
  }
}
