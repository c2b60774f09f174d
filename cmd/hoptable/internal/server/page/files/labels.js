// The names of streets, and the arrows on those that are one-way.

import { widthOf } from "./raster.js";
import { colour, font } from "./theme.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {{spot: XY, angle: number}} Mark
 */

const FONT = "500 11.5px";

/** In pixels: the cells in which labels keep out of each other's way, and the gap before a name comes again. */
const [CELL, REPEAT] = [14, 320];

/** Pixels that a road must be wide, and long, to bear an arrow. */
const [ARROW_WIDTH, ARROW_LENGTH] = [5, 44];

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/**
 * @param {XY} a
 * @param {XY} b
 */
function gap(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/**
 * Returns the spot that lies a share of the way from one to another.
 * @param {XY} a
 * @param {XY} b
 * @param {number} share
 * @returns {XY}
 */
function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/**
 * Returns spots along a line, evenly spaced.
 * @param {XY[]} line
 * @param {number} spacing
 */
function pace(line, spacing) {
  const spots = [];
  let next = 0;
  for (let i = 1; i < line.length; i++) {
    const length = gap(line[i - 1], line[i]);
    for (; next < length; next += spacing) spots.push(between(line[i - 1], line[i], next / length));
    next -= length;
  }
  return spots;
}

/**
 * Joins lines that end at the same spot. A street is cut at every junction, and few pieces are as long as its name.
 * @param {XY[][]} lines
 * @returns {XY[][]}
 */
function join(lines) {
  const ends = lines.flatMap((line) => [line, line.toReversed()].map((onward) => ({ line, onward })));
  const byStart = Map.groupBy(ends, ({ onward }) => onward[0].join());
  const unused = new Set(lines);
  const extend = (/** @type {XY[]} */ chain) => {
    for (;;) {
      const next = byStart.get(chain[chain.length - 1].join())?.find(({ line }) => unused.has(line));
      if (!next) return chain;
      unused.delete(next.line);
      chain.push(...next.onward.slice(1));
    }
  };
  return lines.flatMap((line) => (unused.delete(line) ? [extend(extend([...line]).reverse())] : []));
}

export class Labels {
  /** @type {(Mark & {name: string, lift: number})[]} */
  #names = [];
  /** @type {Mark[]} */
  #arrows = [];
  /** @type {Set<string>} */
  #takenCells = new Set();

  /**
   * @param {Drawing} drawing
   * @param {Camera} camera
   * @param {number} metresPerPixel
   */
  layOut(drawing, camera, metresPerPixel) {
    this.#names = [];
    this.#arrows = [];
    this.#takenCells.clear();
    ruler.font = font(FONT);
    const onScreen = (/** @type {number} */ road) => drawing.line(road).map((spot) => camera.toScreen(spot));
    const width = (/** @type {number} */ road) => widthOf(drawing.ranks[drawing.rank[road]], metresPerPixel);
    const roads = [...drawing.name.keys()].sort((a, b) => drawing.rank[a] - drawing.rank[b]);
    for (const [name, street] of Map.groupBy(roads, (road) => drawing.name[road])) {
      if (name) this.#addName(name, join(street.map(onScreen)), width(street[0]), camera);
    }
    for (const road of roads) {
      const isOneWay = drawing.open[road] === 1 || drawing.open[road] === 2;
      if (!isOneWay || width(road) < ARROW_WIDTH) continue;
      this.#addArrow(drawing.open[road] === 1 ? onScreen(road) : onScreen(road).reverse(), camera);
    }
  }

  /**
   * Names a street wherever it runs straight for long enough, and nothing else is written.
   * @param {string} name
   * @param {XY[][]} lines in pixels
   * @param {number} width of the street, beside which its name stands so as not to hide its colour
   * @param {Camera} camera
   */
  #addName(name, lines, width, camera) {
    const steps = Math.ceil(ruler.measureText(name).width / (CELL / 2)) + 2;
    const inSight = (/** @type {XY} */ [x, y]) => x > 0 && y > 0 && x < camera.width && y < camera.height;
    /** @type {XY[]} */
    const middles = [];
    for (const line of lines) {
      const spots = pace(line, CELL / 2);
      for (let first = Math.min(4, (spots.length - steps) >> 1); first >= 0 && first + steps < spots.length; first++) {
        const [start, end] = [spots[first], spots[first + steps]];
        if (!inSight(start) || !inSight(end)) continue;
        const middle = between(start, end, 0.5);
        const run = spots.slice(first, first + steps + 1);
        const isStraight = run.every((spot, i) => gap(spot, between(start, end, i / steps)) < 5);
        if (!isStraight || middles.some((other) => gap(other, middle) < REPEAT) || !this.#take(run)) continue;
        middles.push(middle);
        const angle = Math.atan((end[1] - start[1]) / (end[0] - start[0])); // never upside down
        this.#names.push({ name, spot: camera.toWorld(middle), angle, lift: width / 2 + 7 });
      }
    }
  }

  /**
   * @param {XY[]} line in pixels, in the direction of the traffic
   * @param {Camera} camera
   */
  #addArrow(line, camera) {
    const lengths = line.slice(1).map((to, i) => gap(line[i], to));
    const [from, to] = line.slice(lengths.indexOf(Math.max(...lengths)));
    const middle = between(from, to, 0.5);
    if (gap(from, to) < ARROW_LENGTH || !this.#take([middle])) return;
    this.#arrows.push({ spot: camera.toWorld(middle), angle: Math.atan2(to[1] - from[1], to[0] - from[0]) });
  }

  /**
   * Reserves the cells around some pixels, and reports whether those at the pixels were free.
   * @param {XY[]} pixels
   */
  #take(pixels) {
    const cells = pixels.map(([x, y]) => [Math.floor(x / CELL), Math.floor(y / CELL)]);
    if (cells.some((cell) => this.#takenCells.has(cell.join()))) return false;
    for (const [column, row] of cells) {
      for (const down of [-1, 0, 1]) {
        for (const across of [-1, 0, 1]) this.#takenCells.add(`${column + across},${row + down}`);
      }
    }
    return true;
  }

  /** @type {import("./stage.js").Painter} */
  paint(context, camera) {
    const at = (/** @type {Mark} */ { spot, angle }, /** @type {() => void} */ draw) => {
      context.save();
      context.translate(...camera.toScreen(spot));
      context.rotate(angle);
      draw();
      context.restore();
    };
    Object.assign(context, { strokeStyle: colour("ground"), fillStyle: colour("ink"), lineJoin: "round" });
    const chevron = new Path2D("M-2 -2.5L1.5 0L-2 2.5");
    context.lineWidth = 1.5;
    for (const arrow of this.#arrows) at(arrow, () => context.stroke(chevron));

    Object.assign(context, { font: font(FONT), textAlign: "center", textBaseline: "middle", lineWidth: 3 });
    for (const label of this.#names) {
      at(label, () => {
        context.strokeText(label.name, 0, -label.lift);
        context.fillText(label.name, 0, -label.lift);
      });
    }
  }
}
