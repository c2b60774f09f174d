// The ground of a map of roads: it fetches those in sight and their distances, and keeps the picture up to date.

import { floats } from "./api.js";
import { covers } from "./camera.js";
import { byId, density } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Job } from "./job.js";
import { Labels } from "./labels.js";
import { Raster } from "./raster.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 *
 * @typedef {object} View What was asked of the server.
 * @property {import("./camera.js").Box} box
 * @property {number} scale
 * @property {{bounds: string, width: number}} query
 *
 * @typedef {{view: View, drawing: Drawing}} Roads
 * @typedef {{view: View, source: string, within: number, distances: Float32Array}} Spread
 */

/** A short pan or zoom needs no request: so many pixels are fetched beyond each edge, and serve for so many levels. */
const [MARGIN, ZOOM_SLACK] = [160, 0.4];

/** Streets are named once a pixel is at most so many metres. */
const NAMES_FROM = 5;

/** Distances are fetched a little beyond the limit, so that a road which crosses it has one at either end. */
const BEYOND = 1.15;

/** Milliseconds for which the camera must rest before the roads are drawn anew, and the most that they wait. */
const [REST, PATIENCE] = [70, 400];

export class Ground {
  /** @type {Roads | null} */
  #roads = null;
  /** @type {Spread | null} */
  #spread = null;
  /** @type {Raster | null} */
  #raster = null;
  /** @type {Camera | null} as it stood when the roads were laid out */
  #laidOutFor = null;

  #canvas = byId("ground", HTMLCanvasElement);
  #labels = new Labels();
  #job;
  #timer = 0;
  #laidOutAt = 0;

  /** @param {import("./roads.js").RoadMap} map */
  constructor(map) {
    this.map = map;
    this.#job = new Job(() => this.#update(), map.table.signal, () => this.#dropOldColours());
    map.stage.addEventListener("move", () => this.#follow());
    map.trip.addEventListener("change", this.#job.start);
    map.legend.addEventListener("change", () => {
      this.#paint();
      this.#job.start();
    });
    this.#job.start();
  }

  /** @type {import("./stage.js").Painter} */
  paintLabels = (context, camera) => this.#labels.paint(context, camera);

  /** Shifts and stretches the last picture to where the camera is, until there is time for a new one. */
  #follow() {
    const { camera } = this.map.stage;
    const then = this.#laidOutFor ?? camera;
    const [left, top] = camera.toScreen(then.toWorld([0, 0]));
    const zoom = camera.scale / then.scale;
    const stretch = [then.width / camera.width, then.height / camera.height].map((share) => share * zoom);
    this.#canvas.style.transform = `translate(${left}px, ${top}px) scale(${stretch.join()})`;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.map.table.signal.aborted) return;
      this.#layOut();
      this.#job.start();
    }, performance.now() - this.#laidOutAt > PATIENCE ? 0 : REST);
  }

  /** Fetches what is lacking. New roads and their distances are shown together, so the colours never blink. */
  async #update() {
    const view = this.#wantedView();
    const [roads, spread] = await Promise.allSettled([this.#fetchRoads(view), this.#fetchSpread(view)]);
    this.map.table.signal.throwIfAborted();
    if (roads.status === "rejected") throw roads.reason;
    const [oldRoads, oldSpread] = [this.#roads, this.#spread];
    this.#roads = roads.value;
    this.#spread = spread.status === "fulfilled" ? spread.value : null;
    const { legend, firstLimit } = this.map;
    if (this.#spread && !legend.limit) legend.reach(Math.min(mostOf(this.#spread.distances), firstLimit));
    legend.show(this.#spread !== null);
    if (this.#roads !== oldRoads) this.#layOut();
    else if (this.#spread !== oldSpread) this.#paint();
    if (spread.status === "rejected") throw spread.reason;
  }

  /** Takes the colours away if they are those of an earlier origin. */
  #dropOldColours() {
    const { trip, legend } = this.map;
    if (!this.#spread || this.#spread.source === trip.from) return;
    this.#spread = null;
    legend.show(false);
    this.#paint();
  }

  /**
   * Returns the last view if it still has all that is in sight, in about the right detail.
   * @returns {View}
   */
  #wantedView() {
    const { stage: { camera }, earth } = this.map;
    const last = this.#roads?.view;
    const hasDetail = last && Math.abs(Math.log2(camera.scale / last.scale)) < ZOOM_SLACK;
    if (hasDetail && covers(last.box, camera.sight())) return last;
    const box = camera.sight(MARGIN);
    const { text, width } = earth.bounds(box);
    return { box, scale: camera.scale, query: { bounds: text, width: Math.ceil(width * camera.scale) } };
  }

  /**
   * @param {View} view
   * @returns {Promise<Roads>}
   */
  async #fetchRoads(view) {
    if (this.#roads?.view === view) return this.#roads;
    const { table, stage, earth } = this.map;
    const names = earth.metresPerPixel(stage.camera) <= NAMES_FROM;
    const response = await table.fetch("roads", { ...view.query, names });
    return { view, drawing: new Drawing(await response.json(), earth) };
  }

  /**
   * @param {View} view
   * @returns {Promise<Spread | null>}
   */
  async #fetchSpread(view) {
    const { table, trip: { from: source }, legend, firstLimit } = this.map;
    if (!source) return null;
    const last = this.#spread;
    const needed = Math.ceil((legend.limit || firstLimit) * BEYOND);
    if (last?.view === view && last.source === source && last.within >= needed) return last;
    const response = await table.fetch("spread", { ...view.query, source, within: needed });
    return { view, source, within: needed, distances: await floats(response) };
  }

  #layOut() {
    if (!this.#roads) return;
    const { stage, earth } = this.map;
    const camera = stage.camera.copy();
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.round(pixels * density()));
    if (this.#raster?.width !== width || this.#raster.height !== height) {
      this.#raster = new Raster(width, height);
      Object.assign(this.#canvas, { width, height });
    }
    this.#raster.layOut(this.#roads.drawing, camera, earth.metresPerPixel(camera));
    this.#labels.layOut(this.#roads.drawing, camera, earth.metresPerPixel(camera));
    byId("closed-key").hidden = !this.#roads.drawing.open.includes(0);
    this.#laidOutFor = camera;
    this.#laidOutAt = performance.now();
    this.#canvas.style.transform = "";
    this.#paint();
    stage.repaint();
  }

  #paint() {
    const image = this.#raster?.paint(this.#spread?.distances ?? null, this.map.legend.limit);
    if (!image) return;
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    performance.mark(this.#spread ? "coloured" : "drawn"); // for the benchmark, and a browser's profiler
  }
}

/**
 * Returns the distance within which most of the reached roads lie.
 * @param {Float32Array} distances
 */
function mostOf(distances) {
  const stride = Math.ceil(distances.length / 2000);
  const sample = distances.filter((distance, i) => i % stride === 0 && distance < Infinity).sort();
  return sample[Math.floor(0.9 * sample.length)] ?? 0;
}
