// Work that waits for the server, and how the user learns of its progress and its failure.

import { byId } from "./dom.js";
import { sentence } from "./format.js";

/** Milliseconds for which an old answer may stay while the new one is awaited, so that a drag does not blink. */
const GRACE = 1000;

let running = 0;

/** @type {Job | null} the one whose error is on show */
let failed = null;

/** @param {number} change in the number of running jobs */
function count(change) {
  running += change;
  document.body.ariaBusy = String(running > 0);
}

export function dismissError() {
  failed = null;
  byId("error").hidden = true;
}

/**
 * @param {Job} job
 * @param {unknown} error
 */
function showError(job, error) {
  const message = error instanceof Error ? error.message : String(error);
  failed = job;
  byId("error").hidden = false;
  byId("error-text").textContent = sentence(message);
}

/**
 * A job brings one part of the page up to date. If it is started while it runs, it runs once more afterwards.
 * So a pin that is dragged never has more than one request under way, and its last place is never missed.
 */
export class Job {
  #work;
  #signal;
  #clear;
  #running = false;
  #wanted = false;

  /**
   * @param {() => Promise<void>} work
   * @param {AbortSignal} [signal] ends the job for good
   * @param {() => void} [clear] takes the old answer away, if the new one fails or is long in coming
   */
  constructor(work, signal, clear) {
    this.#work = work;
    this.#signal = signal;
    this.#clear = clear;
  }

  start = () => {
    this.#wanted = true;
    if (!this.#running) void this.#run();
  };

  async #run() {
    this.#running = true;
    count(+1);
    while (this.#wanted && !this.#signal?.aborted) {
      this.#wanted = false;
      const timer = setTimeout(() => this.#signal?.aborted || this.#clear?.(), GRACE);
      try {
        await this.#work();
        if (failed === this) dismissError();
      } catch (error) {
        const isAborted = error instanceof DOMException && error.name === "AbortError";
        if (isAborted || this.#wanted || this.#signal?.aborted) continue;
        this.#clear?.();
        showError(this, error);
      } finally {
        clearTimeout(timer);
      }
    }
    this.#running = false;
    count(-1);
  }
}
