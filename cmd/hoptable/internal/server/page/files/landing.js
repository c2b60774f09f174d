// Where the points of a file land in a table, and which of them need a look.

import { length, plain } from "./format.js";

/**
 * @typedef {import("./api.js").Table} Table
 * @typedef {{name: string, lat?: number, lon?: number, error?: string}} Point one of /v1/points
 *
 * @typedef {object} Landing
 * @property {string} name
 * @property {string} state the point as LAT,LON, or "" for a row that has none
 * @property {string} road where it lands, or "" if it does not
 * @property {"fine" | "moved" | "lost"} verdict
 * @property {string} reason for the verdict
 * @property {number} metres to the road
 */

/** The command warns of a point that lies more metres than this from its road. */
export const DISTANT = 200;

/**
 * @param {Table} table
 * @param {Point[]} points
 * @returns {Promise<Landing[]>}
 */
export async function land(table, points) {
  /** @type {Landing[]} */
  const landings = points.map(({ name, lat, lon, error }) => {
    const state = error ? "" : `${lat},${lon}`;
    return { name, state, road: "", verdict: "lost", reason: plain(error ?? ""), metres: 0 };
  });
  const given = landings.filter(({ state }) => state);
  const { snap } = await table.ask("snap", {}, { points: given.map(({ state }) => state), keep_going: true });
  given.forEach((landing, i) => {
    const { lat, lon, metres } = snap[i];
    landing.metres = metres;
    if (lat === null) {
      landing.reason = `${length(metres)} from any road`;
      return;
    }
    landing.road = `${lat},${lon}`;
    landing.verdict = metres > DISTANT ? "moved" : "fine";
    landing.reason = `moved ${length(metres)}`;
  });
  await markCutOff(table, landings.filter(({ road }) => road));
  return landings;
}

/**
 * Returns a notice of why no point has landed, or none if some point has.
 * @param {Table} table
 * @param {Landing[]} landings
 * @returns {Promise<string[]>}
 */
export async function explainMiss(table, landings) {
  const first = landings.find(({ state }) => state);
  if (!first || landings.some(({ road }) => road)) return [];
  const refusal = await table.ask("snap", {}, { points: [first.state] }).then(() => "", String);
  const cause = refusal.includes("look swapped") ? ": their latitudes and longitudes look swapped" : "";
  return [`none of the points is near this table's roads${cause}`];
}

/**
 * Marks the points that cannot be reached from the bulk of the others, or cannot reach them. The bulk is those that
 * are joined to a hub, which is the best connected of a few points. One on the road network beats any on an island.
 * If hubs that are not joined tie, then neither is preferred, and the points of both are marked.
 * @param {Table} table
 * @param {Landing[]} landed
 */
async function markCutOff(table, landed) {
  const CANDIDATES = 7;
  if (landed.length < 2) return;
  const all = landed.map(({ state }) => state);
  const sorted = landed.toSorted((a, b) => Number(a.state > b.state) - Number(a.state < b.state));
  const candidates = sorted.filter((_, i) => i % Math.ceil(all.length / CANDIDATES) === 0);
  const few = candidates.map(({ state }) => state);
  /** @type {(sources: string[], targets: string[]) => Promise<(number | null)[][]>} */
  const matrix = async (sources, targets) => {
    return (await table.ask("matrix", {}, { sources, targets, measure: "seconds" })).distances;
  };
  const [outward, inward] = await Promise.all([matrix(few, all), matrix(all, few)]);
  const scores = await Promise.all(candidates.map(async ({ road }, hub) => {
    const joined = all.filter((_, i) => outward[hub][i] !== null && inward[i][hub] !== null).length;
    const isWellPlaced = joined === all.length || (await isOnNetwork(table, road));
    return isWellPlaced ? all.length + joined : joined;
  }));
  const hubs = [...scores.keys()].filter((hub) => scores[hub] === Math.max(...scores));
  landed.forEach((landing, i) => {
    const lose = (/** @type {string} */ reason) => Object.assign(landing, { verdict: "lost", reason });
    if (hubs.some((hub) => outward[hub][i] === null)) lose("cannot be reached");
    else if (hubs.some((hub) => inward[i][hub] === null)) lose("cannot be left");
  });
}

/**
 * Reports whether the road under a point is open, and is no island.
 * @param {Table} table
 * @param {string} point
 */
async function isOnNetwork(table, point) {
  /** @type {{road: import("./inspector.js").Road | null}} */
  const { road } = await table.ask("road", { point });
  return road !== null && !road.island && (road.forward.open || road.backward.open);
}
