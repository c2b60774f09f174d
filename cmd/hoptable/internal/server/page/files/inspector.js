// What the table knows of one road.

import { byId, element, showFacts } from "./dom.js";
import { length, number } from "./format.js";
import { Job } from "./job.js";
import { strokeLine } from "./strokes.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {{open: boolean, kmh: number | null}} Direction
 *
 * @typedef {object} Road The answer of /v1/road.
 * @property {number | string} way_id
 * @property {string} name
 * @property {string} class
 * @property {number} metres
 * @property {Direction} forward
 * @property {Direction} backward
 * @property {boolean} island
 * @property {boolean} off_ground
 * @property {[lon: number, lat: number][]} shape
 */

/** Pixels by which a click may miss a road. */
const FINGER = 24;

const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/** @type {import("./api.js").Query | null} The chosen spot outlasts the table, so that another can tell of its road. */
let query = null;

/**
 * Returns a function that shows the road at a spot.
 * @param {import("./roads.js").RoadMap} map
 * @returns {(spot: XY) => void}
 */
export function addInspector({ table, earth, stage }) {
  let wasClicked = false;
  /** @type {XY[]} */
  let line = [];
  const show = (/** @type {Road | null} */ road) => {
    line = road?.shape.map(([lon, lat]) => earth.spot(lat, lon)) ?? [];
    stage.repaint();
    byId("road").hidden = !road;
    if (!road) return;
    byId("road-name").textContent = road.name || "A road without a name";
    showFacts(byId("road-facts"), factsOf(road, line));
    if (wasClicked) byId("road").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const job = new Job(async () => {
    const { road } = query ? await table.ask("road", query) : { road: null };
    if (!road && query && wasClicked) throw new Error("This table has no road there.");
    show(road);
  }, table.signal, () => show(null));
  byId("road-close").addEventListener("click", () => {
    query = null;
    job.start();
  });
  stage.painters.push((context, camera) => strokeLine(context, camera, line, "chosen"));
  job.start();
  return (spot) => {
    wasClicked = true;
    query = { point: earth.stateAt(spot), within: FINGER * earth.metresPerPixel(stage.camera) };
    job.start();
  };
}

/**
 * @param {Road} road
 * @param {XY[]} line
 * @returns {[string, Node | string][]}
 */
function factsOf(road, line) {
  const link = element("a", "", String(road.way_id));
  const href = `https://www.openstreetmap.org/way/${road.way_id}`;
  Object.assign(link, { href, target: "_blank", rel: "noreferrer" });
  const [start, end] = [line[0], line[line.length - 1]];
  const eighths = Math.round(Math.atan2(end[1] - start[1], end[0] - start[0]) / (Math.PI / 4));
  const describe = (/** @type {Direction} */ { open, kmh }, /** @type {number} */ turn) => {
    const speed = kmh === null ? "open" : `${number(kmh)} km/h`;
    return `${open ? speed : "closed"} to the ${COMPASS[(eighths + turn + 8) % 8]}`;
  };
  const traffic = ["closed", "one-way", "both ways"][Number(road.forward.open) + Number(road.backward.open)];

  /** @type {[string, Node | string][]} */
  const facts = [
    ["way id", link],
    ["class", road.class],
    ["traffic", traffic],
    ["forward", describe(road.forward, 0)],
    ["backward", describe(road.backward, 4)],
    ["this stretch", length(road.metres)],
    ["level", road.off_ground ? "a tunnel or a bridge" : ""],
    ["island", road.island ? "it cannot be both reached and left" : ""],
  ];
  return facts.filter(([, value]) => value !== "");
}
