// How the user's file of points comes in, and is read by the server.

import { Refusal } from "./api.js";
import { byId } from "./dom.js";

/**
 * @typedef {object} Reading
 * @property {File} file
 * @property {Record<string, string>} options those fields of the form that were filled
 * @property {import("./landing.js").Point[]} points
 * @property {string[]} notices
 */

/**
 * Calls back with each file that is chosen, or dropped anywhere on the page.
 * @param {(file: File) => void} take
 * @param {AbortSignal} signal
 */
export function onFile(take, signal) {
  const chooser = byId("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = ""; // so that the same file may be chosen again once it is mended
  });
  const welcome = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", welcome, { signal });
  addEventListener("dragleave", welcome, { signal });
  addEventListener("drop", welcome, { signal });
}

/**
 * Has the server read a file. If it refuses, the fields that may settle its doubt are opened.
 * @param {import("./api.js").Table} table
 * @param {File} file
 * @returns {Promise<Reading>}
 */
export async function read(table, file) {
  const options = Object.fromEntries(fields().filter(({ value }) => value).map(({ name, value }) => [name, value]));
  try {
    const { points, notices } = await table.ask("points", options, file);
    return { file, options, points, notices: notices.map(withLabels) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("reading", HTMLDetailsElement).open = true;
    throw new Refusal(withLabels(error.message));
  }
}

/**
 * Fills the form that says how the file is read.
 * @param {Reading["options"]} options
 */
export function showOptions(options) {
  for (const field of fields()) field.value = options[field.name] ?? "";
}

function fields() {
  return [...byId("reading-form").querySelectorAll("input")];
}

/**
 * Returns a message about the file, in which the server's parameters are called as the form labels them.
 * @param {string} message
 */
function withLabels(message) {
  const parameter = /\b(point_columns|name_column|encoding(?==))(=?)/g;
  return message.replace(/^the file: /, "").replace(parameter, (_, name, hasValue) => {
    const label = fields().find((field) => field.name === name)?.labels?.[0].textContent?.trim();
    return hasValue ? `“${label}” set to ` : `“${label}”`;
  });
}
