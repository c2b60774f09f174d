// The plot of a range: the distance from the source to each state.

import { blank, byId } from "./dom.js";
import { number, ticks } from "./format.js";
import { Job } from "./job.js";
import { colour, font, onThemeChange } from "./theme.js";

/**
 * @typedef {import("./puzzle.js").State} State
 * @typedef {{source: string, states: State[], distances: (number | string | null)[]}} Row
 * @typedef {{state: State, distance: number}} Target
 */

/** The most states that are plotted. Of more, an even sample is. */
const MOST = 25_000;

/**
 * Returns a function that plots the distances from a source, and marks a target at its distance.
 * @param {import("./api.js").Table} table
 * @param {import("./api.js").Info} info
 * @returns {(source: string, target?: State, distance?: number) => void}
 */
export function addPlot(table, info) {
  const canvas = byId("plot-canvas", HTMLCanvasElement);
  const section = byId("plot");
  const step = Math.ceil(info.states / MOST) | 1; // an even step would miss every odd number
  byId("plot-note").textContent = step > 1 ? `One state in ${number(step)} is plotted.` : "";

  let wanted = { source: "", target: /** @type {Target | null} */ (null) };
  /** @type {State[] | null} */
  let states = null;
  /** @type {Row | null} */
  let row = null;
  const redraw = () => {
    section.hidden = row?.source !== wanted.source;
    if (!row || section.hidden) return;
    canvas.ariaLabel = byId("plot-title").textContent = `Distances from ${row.source}`;
    draw(canvas, row, wanted.target);
  };

  const job = new Job(async () => {
    const { source } = wanted;
    if (source && source !== row?.source) {
      states ??= /** @type {State[]} */ ((await table.ask("states", { step })).states);
      const { distances } = await table.ask("matrix", {}, { sources: [source], targets: states });
      row = { source, states, distances: distances[0] };
    }
    redraw();
  }, table.signal, redraw);
  addEventListener("resize", redraw, { signal: table.signal });
  onThemeChange(redraw, table.signal);
  return (source, state, distance = 0) => {
    wanted = { source, target: state === undefined ? null : { state, distance: Number(distance) } };
    job.start();
  };
}

/**
 * Returns the position of the first of some states, in rising order, that is not below another.
 * @param {State[]} states
 * @param {State} wanted
 */
function positionOf(states, wanted) {
  const valuesOf = (/** @type {State} */ state) => String(state).split(":").map(BigInt);
  const values = valuesOf(wanted);
  const position = states.findIndex((state) => {
    const differences = valuesOf(state).map((value, i) => value - values[i]);
    return (differences.find(Boolean) ?? 0) >= 0;
  });
  return position < 0 ? states.length - 1 : position;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Row} row
 * @param {Target | null} target
 */
function draw(canvas, { states, distances }, target) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const context = blank(canvas, { width, height });
  context.font = font("11px");
  const longest = distances.reduce((/** @type {number} */ most, d) => Math.max(most, Number(d)), target?.distance ?? 0);
  const top = Math.max(longest, 1);
  const levels = ticks(top, Math.min(6, top));
  const left = context.measureText(number(levels[levels.length - 1])).width + 16;
  const [right, bottom] = [width - 10, height - 28];
  const x = (/** @type {number} */ position) => left + ((right - left) * position) / Math.max(states.length - 1, 1);
  const y = (/** @type {number} */ distance) => bottom - ((bottom - 10) * distance) / top;

  Object.assign(context, { textAlign: "right", textBaseline: "middle" });
  for (const level of levels) {
    Object.assign(context, { fillStyle: colour("line") }).fillRect(left, Math.round(y(level)), right - left, 1);
    Object.assign(context, { fillStyle: colour("faint") }).fillText(number(level), left - 10, y(level));
  }
  const last = states.length - 1;
  const gaps = Math.max(Math.min(4, last, Math.floor(width / (2 * context.measureText(`${states[last]}  `).width))), 1);
  for (let gap = 0; gap <= gaps; gap++) {
    const position = Math.round((last * gap) / gaps);
    context.textAlign = gap === 0 ? "left" : gap === gaps ? "right" : "center";
    context.fillText(String(states[position]), x(position), height - 8);
  }

  const size = states.length > 2000 ? 2 : 5;
  Object.assign(context, { fillStyle: colour("accent"), globalAlpha: states.length > 2000 ? 0.45 : 1 });
  distances.forEach((distance, position) => {
    if (distance !== null) context.fillRect(x(position) - size / 2, y(Number(distance)) - size / 2, size, size);
  });

  if (!target) return;
  Object.assign(context, { fillStyle: colour("route"), strokeStyle: colour("paper"), lineWidth: 2, globalAlpha: 1 });
  context.arc(x(positionOf(states, target.state)), y(target.distance), 7, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}
