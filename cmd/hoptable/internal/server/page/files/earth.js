// The earth laid flat, by Mercator's projection. A unit is 1/256 of the equator, so that at a scale of 2 to the
// power of z a map is as large as one of the web at zoom z.

import { clamp } from "./camera.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./camera.js").Box} Box
 * @typedef {import("./stage.js").World} World
 */

const EQUATOR = 256;
const RADIUS = EQUATOR / (2 * Math.PI);
const DEGREE = Math.PI / 180;
const EQUATOR_METRES = 40_075_017;

/** @param {number} degrees of longitude, which it returns between −180 and 180 */
function wrap(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}

/** @implements {World} */
export class Earth {
  closest = 2 ** 21;
  grain = 0;

  /** The longitude at which x is 0. It is the middle of the roads, so that no edge runs through them. */
  #meridian;

  /** @param {{south: number, west: number, north: number, east: number}} bounds */
  constructor({ south, west, north, east }) {
    const span = east >= west ? east - west : east - west + 360;
    this.#meridian = west + span / 2;
    const half = (EQUATOR * Math.max(span, 0.001)) / 720;
    this.extent = { left: -half, top: this.y(north), right: half, bottom: this.y(south) };
  }

  /** @param {number} lon */
  x(lon) {
    return RADIUS * DEGREE * wrap(lon - this.#meridian);
  }

  /** @param {number} lat */
  y(lat) {
    return -RADIUS * Math.atanh(Math.sin(clamp(lat, -89, 89) * DEGREE));
  }

  /**
   * @param {number} lat
   * @param {number} lon
   * @returns {XY}
   */
  spot(lat, lon) {
    return [this.x(lon), this.y(lat)];
  }

  /** @param {XY} spot */
  #degrees([x, y]) {
    return [Math.asin(Math.tanh(-y / RADIUS)) / DEGREE, wrap(x / RADIUS / DEGREE + this.#meridian)];
  }

  /** @param {string} state as LAT,LON */
  spotOf(state) {
    const [lat, lon, ...rest] = state.split(",").map(parseFloat);
    return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && rest.length === 0 ? this.spot(lat, lon) : null;
  }

  /** @param {XY} spot */
  stateAt(spot) {
    return this.#degrees(spot).map((degrees) => Number(degrees.toFixed(6))).join();
  }

  /**
   * Returns a box as SOUTH,WEST,NORTH,EAST, and the width of what that keeps of it.
   * @param {Box} box
   */
  bounds({ left, top, right, bottom }) {
    const edge = 0.4999 * EQUATOR;
    const [west, east] = [left, right].map((x) => clamp(x, -edge, edge));
    return { text: `${this.stateAt([west, bottom])},${this.stateAt([east, top])}`, width: east - west };
  }

  /**
   * Returns the metres in a pixel, in the middle of what a camera shows.
   * @param {import("./camera.js").Camera} camera
   */
  metresPerPixel({ y, scale }) {
    return EQUATOR_METRES / EQUATOR / Math.cosh(y / RADIUS) / scale;
  }
}
