// The address holds what is on show, after its "#". A browser sends that part to no server.

/** @typedef {"table" | "at" | "zoom" | "from" | "to" | "limit" | "tool"} Key */

let held = new URLSearchParams();
let timer = 0;

/**
 * Returns "" for a key that the address lacks.
 * @param {Key} key
 */
export function recall(key) {
  return held.get(key) ?? "";
}

/**
 * Sets some keys, and removes those whose value is "".
 * @param {Partial<Record<Key, string>>} values
 */
export function remember(values) {
  for (const [key, value] of Object.entries(values)) {
    if (value) held.set(key, value);
    else held.delete(key);
  }
  // Browsers refuse more than a few changes a second.
  timer ||= setTimeout(() => {
    timer = 0;
    history.replaceState(null, "", `#${fragment()}`);
  }, 350);
}

/** Returns all keys, with commas and colons left readable. */
export function fragment() {
  return held.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/**
 * Replaces all keys.
 * @param {string} text as `fragment` returns it
 */
export function restore(text) {
  held = new URLSearchParams(text);
  clearTimeout(timer);
  timer = 0;
}
