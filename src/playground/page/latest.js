// Ends the last job when the next one starts, so that no answer outlives its question.

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Job */

// A drag or a typed word makes many changes, and only the last needs an answer.
const SETTLE_MS = 120;

export const settle = () => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

export class Latest {
  /** @type {"idle" | "running" | "stopped"} */
  status = "idle";
  onStatus = () => {};
  #controller = new AbortController();
  /** @type {Job} */
  #job = () => Promise.resolve();
  #question = "";
  #report;

  /** @param {(error: Error) => void} report is told when a job fails or is stopped */
  constructor(report) {
    this.#report = report;
  }

  /** @param {Job} job */
  async start(job) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#job = job;
    this.#setStatus("running");
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) this.#report(/** @type {Error} */ (error));
    }
    if (!signal.aborted) this.#setStatus("idle");
  }

  /** Starts the job only if the question is a new one. @param {string} question @param {Job} job */
  follow(question, job) {
    if (question === this.#question) return;
    this.#question = question;
    this.start(job);
  }

  /** Drops the job without a word. */
  cancel() {
    this.#controller.abort();
    this.#question = "";
    this.#setStatus("idle");
  }

  /** Ends the job at the player's wish. */
  stop() {
    if (this.status !== "running") return;
    this.#controller.abort();
    this.#setStatus("stopped");
    this.#report(new Error("Stopped."));
  }

  resume() {
    if (this.status === "stopped") this.start(this.#job);
  }

  /** @param {Latest["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.onStatus();
  }
}
