// A game map: its cells coloured by the distance from one, and a path to another.

import { floats } from "./api.js";
import { blank, byId, element, furnish } from "./dom.js";
import { inMoves, number, roundStep } from "./format.js";
import { Job } from "./job.js";
import { Legend, roundStops } from "./legend.js";
import { addPins } from "./pins.js";
import { showNoWay, showResult } from "./result.js";
import { Stage } from "./stage.js";
import { strokeLine } from "./strokes.js";
import { onThemeChange, pixel, ramp, SHADES } from "./theme.js";
import { Trip } from "./trip.js";

/** @typedef {import("./camera.js").XY} XY */

/**
 * A grid is a map's cells, row by row. A blocked one has NaN, and one that is not reached has Infinity.
 * @implements {World}
 * @typedef {import("./stage.js").World} World
 */
class Grid {
  closest = 80;
  grain = 1;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.extent = { left: 0, top: 0, right: width, bottom: height };
    /** @type {Float32Array} */
    this.distances = new Float32Array();
    this.picture = Object.assign(element("canvas", ""), { width, height });
  }

  /**
   * @param {string} state
   * @returns {XY | null}
   */
  spotOf(state) {
    const match = /^(-?\d+):(-?\d+)$/.exec(state);
    return match && [Number(match[1]) + 0.5, Number(match[2]) + 0.5];
  }

  /** @param {XY} spot */
  stateAt(spot) {
    return spot.map(Math.floor).join(":");
  }

  /**
   * Returns the open cell that is nearest to a spot, within so many cells.
   * @param {XY} spot
   * @param {number} reach
   */
  openNear([x, y], reach) {
    let best = { gap: Infinity, state: /** @type {string | null} */ (null) };
    for (let row = Math.max(Math.floor(y - reach), 0); row < Math.min(y + reach, this.height); row++) {
      for (let column = Math.max(Math.floor(x - reach), 0); column < Math.min(x + reach, this.width); column++) {
        const gap = Math.hypot(column + 0.5 - x, row + 0.5 - y);
        if (gap < best.gap && this.distances[row * this.width + column] >= 0) best = { gap, state: `${column}:${row}` };
      }
    }
    return best.state;
  }

  longest() {
    return this.distances.reduce((most, distance) => (distance > most && distance < Infinity ? distance : most), 0);
  }

  /** @param {number} limit */
  paint(limit) {
    const OPAQUE = 255 << 24;
    const [shades, wall, floor] = [ramp(), pixel("wall"), pixel("floor")];
    const image = new ImageData(this.width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    const { distances } = this;
    for (let i = 0; i < distances.length; i++) {
      const distance = distances[i];
      if (distance <= limit) pixels[i] = OPAQUE | shades[Math.floor((distance / limit) * (SHADES - 1))];
      else pixels[i] = OPAQUE | (Number.isNaN(distance) ? wall : floor);
    }
    this.picture.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/**
 * @param {import("./api.js").Table} table
 * @param {import("./api.js").Info} info
 */
export function showCells(table, info) {
  furnish(["result-section"], "map-content");
  byId("about", HTMLDetailsElement).open = true;
  byId("advice").textContent = "Click the map, drag the pins or type cells. A right click sets B.";
  const grid = new Grid(info.space.width ?? 0, info.space.height ?? 0);
  const stage = new Stage(grid, table.signal);
  const trip = new Trip("X:Y");
  const FINGER = 24; // pixels by which a click may miss an open cell
  addPins(stage, trip, { pick: (spot) => grid.openNear(spot, Math.max(FINGER / stage.camera.scale, 1)) });
  addDistances(table, grid, stage, trip);
  addPath(table, stage, trip);
}

/**
 * @param {import("./api.js").Table} table
 * @param {Grid} grid
 * @param {Stage} stage
 * @param {Trip} trip
 */
function addDistances(table, grid, stage, trip) {
  const ground = byId("ground", HTMLCanvasElement);
  /** @type {Legend | null} It is made for the first distances, which tell how far its limit should slide. */
  let legend = null;
  /** @type {string | null} */
  let shownFrom = null;

  const draw = () => {
    const { camera } = stage;
    const context = blank(ground, camera);
    context.imageSmoothingEnabled = camera.scale < 1;
    context.drawImage(grid.picture, ...camera.toScreen([0, 0]), grid.width * camera.scale, grid.height * camera.scale);
  };
  const paint = () => {
    grid.paint(legend?.limit ?? 0);
    draw();
  };
  const newLegend = () => {
    const longest = Math.max(grid.longest(), 1);
    const top = roundStep(2 * longest); // no two cells that a third reaches are farther apart
    const stops = roundStops(Math.max(top / 200, 1), top);
    const made = new Legend({ title: "Distance from A", unit: "", size: 1, stops }, table.signal);
    if (!made.limit) made.reach(longest);
    made.addEventListener("change", paint);
    return made;
  };
  const load = async (/** @type {string} */ source) => {
    grid.distances = await floats(await table.fetch("cells", source ? { source } : {}));
    shownFrom = source;
    if (source) legend ??= newLegend();
    legend?.show(source !== "");
    paint();
  };
  const dropColours = () => {
    if (!shownFrom) return;
    grid.distances = grid.distances.map((distance) => (Number.isNaN(distance) ? NaN : Infinity));
    shownFrom = "";
    legend?.show(false);
    paint();
  };

  const job = new Job(async () => {
    if (trip.from === shownFrom) return;
    await load(trip.from).catch(async (error) => {
      if (shownFrom === null) await load(""); // the map is shown even if the first origin is no cell
      throw error;
    });
  }, table.signal, dropColours);
  stage.addEventListener("move", draw);
  onThemeChange(paint, table.signal);
  trip.addEventListener("change", job.start);
  job.start();
}

/**
 * @param {import("./api.js").Table} table
 * @param {Stage} stage
 * @param {Trip} trip
 */
function addPath(table, stage, trip) {
  /** @type {XY[]} */
  let line = [];
  const show = (/** @type {{distance: number | null, path: string[] | null} | null} */ answer) => {
    line = (answer?.path ?? []).map((cell) => stage.world.spotOf(cell) ?? [0, 0]);
    stage.repaint();
    if (!answer) showResult("");
    else if (answer.distance === null) showNoWay();
    else showResult(number(answer.distance), inMoves(answer.distance, line.length - 1));
  };
  const job = new Job(async () => {
    const { from: source, to: target } = trip;
    show(source && target ? await table.ask("distance", { source, target, path: true }) : null);
  }, table.signal, () => show(null));
  stage.painters.push((context, camera) => strokeLine(context, camera, line, "route"));
  trip.addEventListener("change", job.start);
  job.start();
}
