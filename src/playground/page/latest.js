// Ends the last job when the next one starts, so that no answer outlives its question.
import { say } from "./dom.js";

export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /** @param {string} errorId where a failure is shown @param {(signal: AbortSignal) => Promise<unknown>} job */
  async start(errorId, job) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    say(errorId, "");
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) say(errorId, /** @type {Error} */ (error).message);
    }
  }
}
