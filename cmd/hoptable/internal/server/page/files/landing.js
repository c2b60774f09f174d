// Where the points of a file land in a table, and which of them need a look.

import { length } from "./format.js";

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
    return { name, state: error ? "" : `${lat},${lon}`, road: "", verdict: "lost", reason: error ?? "", metres: 0 };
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
 * Marks the points that cannot be reached from the bulk of the others, or cannot reach them. The bulk is those that
 * are joined to a hub, which is the best connected of a few points.
 * @param {Table} table
 * @param {Landing[]} landed
 */
async function markCutOff(table, landed) {
  const CANDIDATES = 7;
  if (landed.length < 2) return;
  const all = landed.map(({ state }) => state);
  const candidates = all.filter((_, i) => i % Math.ceil(all.length / CANDIDATES) === 0);
  /** @type {(sources: string[], targets: string[]) => Promise<(number | null)[][]>} */
  const matrix = async (sources, targets) => {
    return (await table.ask("matrix", {}, { sources, targets, measure: "seconds" })).distances;
  };
  const [outward, inward] = await Promise.all([matrix(candidates, all), matrix(all, candidates)]);
  const isJoined = (/** @type {number} */ hub, /** @type {number} */ i) => {
    return outward[hub][i] !== null && inward[i][hub] !== null;
  };
  const sizes = [...candidates.keys()].map((hub) => all.filter((_, i) => isJoined(hub, i)).length);
  const best = sizes.indexOf(Math.max(...sizes));
  landed.forEach((landing, i) => {
    if (outward[best][i] === null) Object.assign(landing, { verdict: "lost", reason: "cannot be reached" });
    else if (inward[i][best] === null) Object.assign(landing, { verdict: "lost", reason: "cannot be left" });
  });
}
