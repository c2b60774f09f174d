// Roads as pixels. A canvas takes far too long to stroke a city's roads at each move of a pin. So they are laid out
// once for a view, and each pixel notes which spot of which road it shows. To colour them is then one look-up a pixel.

import { clamp } from "./camera.js";
import { density } from "./dom.js";
import { pixel, ramp, SHADES } from "./theme.js";

/**
 * How each rank is drawn: its width in pixels from afar, its width in metres from close by, and its opacity.
 * @type {Record<string, {pixels: number, metres: number, opacity: number, main?: boolean}>}
 */
const PENS = {
  trunk: { pixels: 2, metres: 11, opacity: 1, main: true },
  primary: { pixels: 1.7, metres: 10, opacity: 1, main: true },
  ferry: { pixels: 1, metres: 2, opacity: 0.5 },
  secondary: { pixels: 1.3, metres: 9, opacity: 1, main: true },
  tertiary: { pixels: 1.1, metres: 8, opacity: 0.95, main: true },
  local: { pixels: 0.8, metres: 5.5, opacity: 0.85 },
  service: { pixels: 0.6, metres: 3, opacity: 0.75 },
  path: { pixels: 0.55, metres: 1.8, opacity: 0.75 },
};

/** The colours of the roads that are not reached. A pixel's kind is a position in this list. */
const PLAIN = ["minor-road", "main-road", "ink"];
const [MINOR, MAIN, CLOSED] = PLAIN.keys();

/** The share of a closed road's length that its dashes cover. */
const DASH = 0.6;

/** A spot is the number of one of the drawing's samples, and in its low bits how far it lies towards the next. */
const FRACTION_BITS = 6;
const FRACTIONS = 1 << FRACTION_BITS;

/**
 * Returns the width of a rank's roads, in the page's pixels.
 * @param {string} rank
 * @param {number} metresPerPixel
 */
export function widthOf(rank, metresPerPixel) {
  const { pixels, metres } = PENS[rank];
  const growth = clamp((20 / metresPerPixel) ** 0.25, 0.6, 1.6);
  return Math.min(Math.max(pixels * growth, metres / metresPerPixel), 1.6 * metres);
}

export class Raster {
  /**
   * @param {number} width in the canvas's pixels
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.opacities = new Uint8Array(width * height);
    this.kinds = new Uint8Array(width * height);
    this.spots = new Uint32Array(width * height);
    /** The pixels that show a road are the first `count` of these. */
    this.inked = new Uint32Array(width * height);
    this.count = 0;
    /** What the next segments are drawn with. A closed road has so many dashes, between two spots. */
    this.pen = { radius: 0.5, opacity: 0.5, kind: MINOR, dashes: 1, firstSpot: 0, lastSpot: 1 };
  }

  /**
   * Lays out the roads, with the strongest on top.
   * @param {import("./drawing.js").Drawing} drawing
   * @param {import("./camera.js").Camera} camera
   * @param {number} metresPerPixel
   */
  layOut(drawing, camera, metresPerPixel) {
    this.opacities.fill(0);
    this.image.data.fill(0);
    const [left, top] = camera.toWorld([0, 0]);
    const scale = camera.scale * density();
    for (let rank = drawing.ranks.length - 1; rank >= 0; rank--) {
      const { opacity, main } = PENS[drawing.ranks[rank]];
      const width = widthOf(drawing.ranks[rank], metresPerPixel) * density();
      this.pen.radius = Math.max(width, 1) / 2;
      this.pen.opacity = 255 * opacity * Math.min(Math.sqrt(width), 1); // one that is thinner than a pixel is paler
      for (let road = drawing.rank.indexOf(rank); road >= 0; road = drawing.rank.indexOf(rank, road + 1)) {
        this.pen.kind = drawing.open[road] === 0 ? CLOSED : main ? MAIN : MINOR;
        this.#road(drawing, road, left, top, scale);
      }
    }
    const { opacities, inked } = this;
    let count = 0;
    for (let i = 0; i < opacities.length; i++) {
      if (opacities[i] > 0) inked[count++] = i;
    }
    this.count = count;
  }

  /**
   * @param {import("./drawing.js").Drawing} drawing
   * @param {number} road
   * @param {number} left the spot of the world at the first pixel
   * @param {number} top
   * @param {number} scale
   */
  #road({ x, y, firstPoint, firstSample }, road, left, top, scale) {
    const first = firstPoint[road];
    const last = firstPoint[road + 1] - 1;
    let length = 1e-12;
    for (let i = first; i < last; i++) length += Math.sqrt((x[i + 1] - x[i]) ** 2 + (y[i + 1] - y[i]) ** 2);

    // The last spot is just short of the last sample, so that the sample after every spot is the road's own.
    const spotsPerLength = ((firstSample[road + 1] - firstSample[road] - 1) * FRACTIONS - 1) / length;
    let spot = firstSample[road] * FRACTIONS;
    if (this.pen.kind === CLOSED) {
      const period = 3 * this.pen.radius + 5 * density();
      const dashes = Math.ceil((length * scale) / period);
      Object.assign(this.pen, { dashes, firstSpot: spot, lastSpot: spot + length * spotsPerLength });
    }
    for (let i = first; i < last; i++) {
      const across = x[i + 1] - x[i];
      const down = y[i + 1] - y[i];
      const spots = Math.sqrt(across ** 2 + down ** 2) * spotsPerLength;
      this.#segment((x[i] - left) * scale - 0.5, (y[i] - top) * scale - 0.5, across * scale, down * scale, spot, spots);
      spot += spots;
    }
  }

  /**
   * Draws a straight line with round ends and a soft edge, along which the spots rise evenly.
   * @param {number} x its start, where the middles of pixels are whole numbers
   * @param {number} y
   * @param {number} across from there to its end
   * @param {number} down
   * @param {number} spot at its start
   * @param {number} spots from there to its end
   */
  #segment(x, y, across, down, spot, spots) {
    const { width, opacities, kinds, pen: { radius, opacity, kind } } = this;
    const reach = radius + 0.5;
    const squared = across * across + down * down + 1e-9;
    const slope = across / (down || 1e-9);
    const breadth = reach * Math.sqrt(1 + slope * slope); // of the line, along a row
    const leftmost = Math.max(Math.min(x, x + across) - reach, 0);
    const rightmost = Math.min(Math.max(x, x + across) + reach, width - 1);
    if (leftmost > rightmost) return;
    const lastRow = Math.min(Math.max(y, y + down) + reach, this.height - 1);
    for (let row = Math.ceil(Math.max(Math.min(y, y + down) - reach, 0)); row <= lastRow; row++) {
      const middle = x + (row - y) * slope;
      const lastColumn = Math.min(middle + breadth, rightmost);
      for (let column = Math.ceil(Math.max(middle - breadth, leftmost)); column <= lastColumn; column++) {
        const abreast = ((column - x) * across + (row - y) * down) / squared;
        if (kind === CLOSED && this.#isInGap(spot + abreast * spots)) continue;
        const along = Math.min(Math.max(abreast, 0), 1);
        const cover = reach - Math.sqrt((column - x - along * across) ** 2 + (row - y - along * down) ** 2);
        const ink = Math.min(cover, 1) * opacity;
        const i = row * width + column;
        if (ink < 1 || ink < 0.6 * opacities[i]) continue; // the faint edge of a road does not take over another's body
        opacities[i] = Math.max(opacities[i], ink);
        kinds[i] = kind;
        this.spots[i] = spot + along * spots;
      }
    }
  }

  /**
   * Reports whether a spot of a closed road lies between its dashes. They run on round its bends, and the road has
   * half a gap at either end, so that short roads in a row are dashed too.
   * @param {number} spot
   */
  #isInGap(spot) {
    const { dashes, firstSpot, lastSpot } = this.pen;
    const phase = (clamp((spot - firstSpot) / (lastSpot - firstSpot), 0, 1) * dashes) % 1;
    return Math.abs(phase - 0.5) > DASH / 2;
  }

  /**
   * Colours the roads.
   * @param {Float32Array | null} distances by sample
   * @param {number} limit
   */
  paint(distances, limit) {
    const { inked, count, spots, kinds, opacities } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    const shades = ramp();
    const plain = Uint32Array.from(PLAIN, pixel);
    const shadesPerUnit = (SHADES - 1) / limit;
    for (let k = 0; k < count; k++) {
      const i = inked[k];
      let distance = Infinity;
      if (distances && kinds[i] !== CLOSED) {
        const sample = spots[i] >>> FRACTION_BITS;
        const fraction = (spots[i] & (FRACTIONS - 1)) / FRACTIONS;
        distance = distances[sample] + (distances[sample + 1] - distances[sample]) * fraction;
      }
      const colour = distance <= limit ? shades[Math.floor(distance * shadesPerUnit)] : plain[kinds[i]];
      pixels[i] = (opacities[i] << 24) | colour;
    }
    return this.image;
  }
}
