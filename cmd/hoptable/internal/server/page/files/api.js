// The server's routes, which docs/openapi.yaml describes. Every URL is relative, so it keeps the secret of --private.

import { plain } from "./format.js";

/**
 * @typedef {object} Info What `hoptable info --json` prints, as far as the page reads it.
 * @property {number} states
 * @property {boolean} complete
 * @property {Space} space
 *
 * @typedef {object} Space
 * @property {"range" | "graph" | "roads"} kind
 * @property {string[]} [measures] both, if there are two
 * @property {boolean} [weighted]
 * @property {number} [width] of a game map
 * @property {number} [height]
 * @property {{south: number, west: number, north: number, east: number}} [bounds] of roads
 * @property {string} [credit]
 *
 * @typedef {Record<string, string | number | boolean>} Query
 */

/** The server's answer to a request that failed. */
export class Refusal extends Error {}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} one that has succeeded
 */
async function send(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw options?.signal?.aborted ? error : new Error("The server does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  const message = failure.reason ?? failure.error ?? `The server answered with status ${response.status}.`;
  throw new Refusal(plain(message));
}

/** @returns {Promise<{name: string, profile?: string}[]>} */
export async function listTables() {
  const response = await send("v1/tables");
  return (await response.json()).tables;
}

/**
 * Keeps as text an integer that a number of JavaScript would round.
 * @param {string} _key
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function keepDigits(_key, value, context) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
}

/**
 * Reads the cells of a NumPy file of float32.
 * @param {Response} response
 * @returns {Promise<Float32Array>}
 */
export async function floats(response) {
  const bytes = await response.arrayBuffer();
  const headerLength = new DataView(bytes).getUint16(8, true);
  return new Float32Array(bytes, 10 + headerLength);
}

/** One of the served tables. */
export class Table {
  /** @type {string | null} of the first answer */
  #edition = null;
  #onRebuilt;

  /**
   * @param {string} name
   * @param {AbortSignal} signal ends its requests, and whatever else belongs to it, once another is shown
   * @param {() => void} onRebuilt is called if an answer comes from a newer table than the first did
   */
  constructor(name, signal, onRebuilt) {
    this.name = name;
    this.signal = signal;
    this.#onRebuilt = onRebuilt;
  }

  /**
   * @param {string} route
   * @param {Query} [query]
   * @param {Blob | object} [body] makes it a POST
   * @returns {Promise<Response>}
   */
  async fetch(route, query = {}, body) {
    const parameters = new URLSearchParams({ table: this.name, ...query });
    const options = body ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) } : {};
    const response = await send(`v1/${route}?${parameters}`, { ...options, signal: this.signal });
    const edition = response.headers.get("Hoptable-Edition");
    this.#edition ??= edition;
    if (edition && edition !== this.#edition) this.#onRebuilt();
    this.signal.throwIfAborted();
    return response;
  }

  /**
   * Returns an answer in JSON, whose long integers are strings.
   * @param {string} route
   * @param {Query} [query]
   * @param {Blob | object} [body]
   * @returns {Promise<any>}
   */
  async ask(route, query, body) {
    const response = await this.fetch(route, query, body);
    const text = await response.text();
    return /\d{16}/.test(text) ? JSON.parse(text, keepDigits) : JSON.parse(text);
  }
}
