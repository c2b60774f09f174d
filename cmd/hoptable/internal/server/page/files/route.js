// The route from the origin to the destination, with its time, its length and its streets.

import { Refusal } from "./api.js";
import { element } from "./dom.js";
import { duration, length, sentence } from "./format.js";
import { Job } from "./job.js";
import { showNoWay, showResult } from "./result.js";
import { strokeLine, strokeLinks } from "./strokes.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {{seconds: number, metres: number, path: string[] | null}} Answer
 * @typedef {{name: string | null, class: string | null, seconds: number, metres: number}} Stretch off the roads, it has
 *   neither name nor class
 */

/** @param {import("./roads.js").RoadMap} map */
export function addRoute({ table, earth, stage, trip, shortest }) {
  /** @type {XY[]} */
  let line = [];
  /** @type {XY[][]} from each pin to where it lands */
  let links = [];
  stage.painters.push((context, camera) => {
    strokeLinks(context, camera, links, "ink");
    strokeLine(context, camera, line, "route");
  });

  /** @type {(point: string) => XY} */
  const spotOf = (point) => earth.spotOf(point) ?? [0, 0];

  const showRoute = async () => {
    const pair = { source: trip.from, target: trip.to };
    /** @type {[Answer, {stretches?: Stretch[], remark?: string}]} */
    const [{ seconds, metres, path }, { stretches = [], remark }] = await Promise.all([
      table.ask("distance", { ...pair, path: true }),
      table.ask("explain", pair).catch(remarkOn), // an old table has routes, but no streets
    ]);
    line = (path ?? []).map(spotOf);
    const figures = shortest ? [length(metres), duration(seconds)] : [duration(seconds), length(metres)];
    if (path) showResult(figures[0], figures[1], remark, listStreets(stretches));
    else showNoWay();
  };
  const showNothing = () => {
    line = [];
    showResult("");
    stage.repaint();
  };
  const findLinks = async () => {
    const points = [trip.from, trip.to].filter((point) => earth.spotOf(point));
    /** @type {{snap: {lat: number | null, lon: number}[]}} */
    const { snap } = points.length > 0 ? await table.ask("snap", {}, { points, keep_going: true }) : { snap: [] };
    links = snap.map(({ lat, lon }, i) => (lat === null ? [] : [spotOf(points[i]), earth.spot(lat, lon)]));
  };

  const job = new Job(async () => {
    await Promise.all([findLinks(), trip.from && trip.to ? showRoute() : showNothing()]);
    stage.repaint();
  }, table.signal, () => {
    links = [];
    showNothing();
  });
  trip.addEventListener("change", job.start);
  job.start();
}

/** @param {unknown} error */
function remarkOn(error) {
  if (error instanceof Refusal) return { remark: sentence(error.message) };
  throw error;
}

/**
 * Returns a row for each run of stretches that have the same name.
 * @param {Stretch[]} stretches
 */
function listStreets(stretches) {
  /** @type {{name: string, seconds: number, metres: number}[]} */
  const streets = [];
  for (const stretch of stretches) {
    const name = stretch.name || `(${stretch.class?.replaceAll("_", " ") ?? "off the road"})`;
    if (streets.at(-1)?.name !== name) streets.push({ name, seconds: 0, metres: 0 });
    const street = streets[streets.length - 1];
    street.seconds += stretch.seconds;
    street.metres += stretch.metres;
  }
  return streets.filter(({ metres }) => metres > 0).map(({ name, seconds, metres }) => {
    const figures = element("span", "note", `${length(metres)} · ${duration(seconds)}`);
    const row = element("div", "", element("span", "name", name), figures);
    row.title = name; // a long one is cut short
    return element("li", "", row);
  });
}
