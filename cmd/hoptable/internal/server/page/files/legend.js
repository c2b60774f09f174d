// The legend of a map's colours, with the limit up to which they reach.

import { recall, remember } from "./address.js";
import { byId, element } from "./dom.js";
import { number, ticks } from "./format.js";
import { onThemeChange, rampStops } from "./theme.js";

/**
 * @typedef {object} Scale
 * @property {string} title
 * @property {string} unit as it follows a number
 * @property {number} size of the unit, in the table's own
 * @property {number[]} stops the limits that the slider offers, in that unit and in rising order
 */

/**
 * Returns round numbers between two, each a little above the last.
 * @param {number} least
 * @param {number} most
 */
export function roundStops(least, most) {
  const stops = [];
  for (let power = 0.1; power < most; power *= 10) {
    for (const factor of [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9]) {
      stops.push(Number((power * factor).toPrecision(2)));
    }
  }
  return [...stops.filter((stop) => least <= stop && stop < most), most];
}

/** A legend tells of a "change" when the user slides its limit. */
export class Legend extends EventTarget {
  /** In the table's own units, or 0 until one is chosen. */
  limit = 0;
  /** The limit as it stands in the address and in the name of a file, such as 15min. */
  label = "";

  #scale;
  #slider = byId("limit", HTMLInputElement);

  /**
   * @param {Scale} scale
   * @param {AbortSignal} signal
   */
  constructor(scale, signal) {
    super();
    this.#scale = scale;
    byId("legend-title").textContent = scale.title;
    this.#slider.max = String(scale.stops.length - 1);
    this.#slider.addEventListener("input", () => {
      this.#set(scale.stops[this.#slider.valueAsNumber]);
      this.dispatchEvent(new Event("change"));
    });

    const paintRamp = () => (byId("ramp").style.background = `linear-gradient(to right, ${rampStops().join()})`);
    onThemeChange(paintRamp, signal);
    paintRamp();

    // The address has the unit too, so that minutes are not taken for the kilometres of another table.
    const recalled = parseFloat(recall("limit"));
    if (recall("limit") === recalled + scale.unit) this.reach(recalled * scale.size);
  }

  /** @param {boolean} visible */
  show(visible) {
    byId("colours").hidden = !visible;
  }

  /**
   * Sets the limit to the first stop that is at least a distance, or else to the last.
   * @param {number} distance
   */
  reach(distance) {
    const { stops, size } = this.#scale;
    const index = stops.findIndex((stop, i) => stop * size >= distance || i === stops.length - 1);
    this.#slider.valueAsNumber = index;
    this.#set(stops[index]);
  }

  /** @param {number} stop */
  #set(stop) {
    const { unit, size } = this.#scale;
    this.limit = stop * size;
    this.label = stop + unit;
    remember({ limit: this.label });
    this.#slider.ariaValueText = byId("limit-text").textContent = `${number(stop)} ${unit}`.trim();
    byId("ticks").replaceChildren(...ticks(stop, 6).map((tick) => {
      const label = element("span", "", number(tick));
      label.style.left = `${(100 * tick) / stop}%`;
      return label;
    }));
  }
}
