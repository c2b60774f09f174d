// The origin and the destination, which every kind of table has: their two fields, and their place in the address.

import { recall, remember } from "./address.js";
import { byId } from "./dom.js";
import { dismissError } from "./job.js";

/** @typedef {"from" | "to"} End */

/** @type {readonly End[]} */
export const ENDS = ["from", "to"];

/** A trip tells of a "change" to either end. An end is a state's name, or "" if it is not chosen. */
export class Trip extends EventTarget {
  from = recall("from");
  to = recall("to");
  #fields = { from: byId("from", HTMLInputElement), to: byId("to", HTMLInputElement) };

  /** @param {string} form in which a state is written */
  constructor(form) {
    super();
    const { from, to } = this.#fields;
    const readFields = () => this.set({ from: from.value.trim(), to: to.value.trim() });
    byId("trip").addEventListener("change", readFields);
    byId("trip").addEventListener("submit", (event) => {
      event.preventDefault();
      readFields();
    });
    byId("swap").addEventListener("click", () => this.set({ from: this.to, to: this.from }));
    byId("clear").addEventListener("click", () => this.set({ to: "" }));
    this.suggest(`From ${form}`, `To ${form}`);
    this.#show();
  }

  /**
   * Puts hints into the empty fields.
   * @param {string} from
   * @param {string} to
   */
  suggest(from, to) {
    this.#fields.from.placeholder = from;
    this.#fields.to.placeholder = to;
  }

  /** @param {Partial<Record<End, string>>} ends */
  set(ends) {
    Object.assign(this, ends);
    this.#show();
    remember(ends);
    dismissError(); // one that still holds comes back
    this.dispatchEvent(new Event("change"));
  }

  #show() {
    for (const end of ENDS) this.#fields[end].value = this[end];
  }
}
