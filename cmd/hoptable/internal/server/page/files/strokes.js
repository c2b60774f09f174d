// Lines over a map, which must stand out from any colour beneath them.

import { colour } from "./theme.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./camera.js").Camera} Camera
 */

/**
 * Makes some lines of the world the context's path.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {XY[][]} lines
 */
function trace(context, camera, lines) {
  context.beginPath();
  context.lineCap = context.lineJoin = "round";
  for (const line of lines.filter((spots) => spots.length > 0)) {
    context.moveTo(...camera.toScreen(line[0]));
    for (const spot of line) context.lineTo(...camera.toScreen(spot));
  }
}

/**
 * Draws a strong line with a pale edge.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {XY[]} line
 * @param {string} name of a colour of the theme
 */
export function strokeLine(context, camera, line, name) {
  trace(context, camera, [line]);
  Object.assign(context, { strokeStyle: colour("paper"), lineWidth: 9 }).stroke();
  Object.assign(context, { strokeStyle: colour(name), lineWidth: 5 }).stroke();
}

/**
 * Draws thin lines, each from a point to where it lands on a road.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {XY[][]} links
 * @param {string} name of a colour of the theme
 */
export function strokeLinks(context, camera, links, name) {
  trace(context, camera, links);
  Object.assign(context, { strokeStyle: colour(name), lineWidth: 1.5 }).stroke();
}
