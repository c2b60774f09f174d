// A table of roads: this puts its map together.

import { remember } from "./address.js";
import { byId, furnish, save } from "./dom.js";
import { Earth } from "./earth.js";
import { length, roundStep } from "./format.js";
import { Ground } from "./ground.js";
import { addInspector } from "./inspector.js";
import { Job } from "./job.js";
import { Legend, roundStops } from "./legend.js";
import { addPins } from "./pins.js";
import { addPoints } from "./points.js";
import { addRoute } from "./route.js";
import { Stage } from "./stage.js";
import { Trip } from "./trip.js";

/**
 * @typedef {object} RoadMap What the parts of the map share.
 * @property {import("./api.js").Table} table
 * @property {Earth} earth
 * @property {Stage} stage
 * @property {Trip} trip
 * @property {Legend} legend
 * @property {boolean} shortest whether the table's routes have the least metres, and not the least seconds
 * @property {number} firstLimit holds until the first distances are known, and is then lowered to fit them
 */

/**
 * @param {number} first
 * @param {number} last
 * @param {number} step
 */
function series(first, last, step) {
  return Array.from({ length: (last - first) / step + 1 }, (_, i) => first + i * step);
}

/** @type {import("./legend.js").Scale} */
const MINUTES = {
  title: "Minutes from A", unit: "min", size: 60,
  stops: [...series(1, 30, 1), ...series(35, 60, 5), ...series(70, 120, 10), ...series(150, 360, 30)],
};

/** @type {import("./legend.js").Scale} */
const KILOMETRES = { title: "Kilometres from A", unit: "km", size: 1000, stops: roundStops(0.2, 500) };

/**
 * @param {import("./api.js").Table} table
 * @param {import("./api.js").Info} info
 */
export function showRoads(table, { space }) {
  furnish(["result-section", "road-section", "points-section"], "map-content");
  byId("advice").textContent = "Click the map, drag the pins or type points. A right click sets B.";
  byId("credit-link").textContent = space.credit ?? "";
  byId("credit").hidden = false;

  const earth = new Earth(space.bounds ?? { south: 0, west: 0, north: 0, east: 0 });
  const stage = new Stage(earth, table.signal);
  if (stage.strayed) remember({ from: "", to: "" }); // they were in the last table's part of the world
  const trip = new Trip("LAT,LON");
  const shortest = space.measures?.[0] === "metres";
  const legend = new Legend(shortest ? KILOMETRES : MINUTES, table.signal);
  const map = { table, earth, stage, trip, legend, shortest, firstLimit: shortest ? 30_000 : 40 * 60 };

  // Each part is painted over those before it.
  const ground = new Ground(map);
  addRoute(map);
  const inspect = addInspector(map);
  stage.painters.push(ground.paintLabels);
  addPoints(map);
  addPins(stage, trip, { pick: (spot) => earth.stateAt(spot), inspect });
  addRuler(map);
  addIsochrone(map);
}

/** @param {RoadMap} map */
function addRuler({ stage, earth }) {
  const LEAST_PIXELS = 44;
  stage.addEventListener("move", () => {
    const metresPerPixel = earth.metresPerPixel(stage.camera);
    const metres = roundStep(LEAST_PIXELS * metresPerPixel);
    byId("ruler").textContent = length(metres);
    byId("ruler").style.width = `${metres / metresPerPixel}px`;
  });
}

/**
 * Offers the area that is coloured as a file.
 * @param {RoadMap} map
 */
function addIsochrone({ table, trip, legend }) {
  const button = byId("save-isochrone", HTMLButtonElement);
  const job = new Job(async () => {
    const name = `${table.name}-${legend.label}.geojson`;
    const response = await table.fetch("isochrones", {}, { sources: [trip.from], within: [legend.limit] });
    save(await response.blob(), name);
  }, table.signal);
  const enable = () => (button.disabled = !trip.from);
  button.addEventListener("click", job.start);
  trip.addEventListener("change", enable);
  enable();
}
