// The marks of the user's points on the map.

import { blank, element } from "./dom.js";
import { strokeLinks } from "./strokes.js";
import { colour } from "./theme.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./landing.js").Landing & {spot: XY | null, roadSpot: XY | null}} Mark
 * @typedef {{colour: string, shape: string}} Look
 */

/**
 * How each verdict is marked, from the lowest layer up. The shapes differ for those who see no colours.
 * @type {Record<Mark["verdict"], Look>}
 */
const LOOKS = {
  fine: { colour: "ink", shape: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0" },
  moved: { colour: "warning", shape: "M0 -7L7 0L0 7L-7 0Z" },
  lost: { colour: "danger", shape: "M-5.5 -5.5h11v11h-11Z" },
};

/** The pixels of a stamp's side, and the most marks of one kind that are drawn at that full size. */
const SIDE = 20;
const CROWD = 300;

/**
 * Returns a picture of one mark. To copy that is several times faster than to draw each.
 * @param {Look} look
 */
function stampOf(look) {
  const stamp = element("canvas", "");
  const context = blank(stamp, { width: SIDE, height: SIDE });
  const shape = new Path2D(look.shape);
  context.translate(SIDE / 2, SIDE / 2);
  Object.assign(context, { fillStyle: colour(look.colour), strokeStyle: colour("paper"), lineWidth: 2.5 });
  context.stroke(shape);
  context.fill(shape);
  return stamp;
}

/**
 * Returns, for the marks with a verdict that are in sight, each one's spot and that of its road. Of those that fall on
 * the same few pixels it keeps one.
 * @param {Mark[]} marks
 * @param {string} wanted
 * @param {import("./camera.js").Camera} camera
 */
function linksInSight(marks, wanted, camera) {
  const { left, top, right, bottom } = camera.sight(SIDE);
  const isInSight = (/** @type {XY} */ at) => at[0] >= left && at[0] <= right && at[1] >= top && at[1] <= bottom;
  const cell = (marks.length > 10_000 ? 8 : 3) / camera.scale;
  const byCell = /** @type {Map<number, XY[]>} */ (new Map());
  for (const { verdict, spot, roadSpot } of marks) {
    if (verdict !== wanted || !spot || !(isInSight(spot) || (roadSpot && isInSight(roadSpot)))) continue;
    const key = Math.floor((spot[1] - top) / cell) * 4096 + Math.floor((spot[0] - left) / cell);
    if (!byCell.has(key)) byCell.set(key, [spot, roadSpot ?? spot]);
  }
  return [...byCell.values()];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Camera} camera
 * @param {Mark[]} marks
 */
export function paintMarks(context, camera, marks) {
  for (const [verdict, look] of Object.entries(LOOKS)) {
    const links = linksInSight(marks, verdict, camera);
    if (links.length === 0) continue;
    const share = links.length > CROWD ? 0.6 : 1;
    const side = share * SIDE;
    const isLong = (/** @type {XY[]} */ [from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]) * camera.scale > 4;
    context.globalAlpha = share;
    strokeLinks(context, camera, links.filter(isLong), look.colour);
    context.globalAlpha = 1;
    const stamp = stampOf(look);
    for (const [spot] of links) {
      const [x, y] = camera.toScreen(spot);
      context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
    }
  }
}
