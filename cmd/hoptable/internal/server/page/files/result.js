// What the panel says of a trip on a map.

import { byId } from "./dom.js";

/**
 * @param {string} first the figure that matters most, or "" to hide the result
 * @param {string} [second]
 * @param {string} [remark]
 * @param {HTMLElement[]} [streets]
 */
export function showResult(first, second = "", remark = "", streets = []) {
  byId("result").hidden = !first;
  byId("first").textContent = first;
  byId("second").textContent = second;
  byId("remark").textContent = remark;
  byId("streets").replaceChildren(...streets);
  byId("streets").hidden = streets.length === 0;
}

export function showNoWay() {
  showResult("No way", "", "Nothing leads from A to B in this table.");
}
