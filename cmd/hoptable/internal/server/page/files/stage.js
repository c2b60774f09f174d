// The stage is where roads and game maps are drawn, panned and zoomed.

import { recall, remember } from "./address.js";
import { Camera, clamp, covers, overlap } from "./camera.js";
import { blank, byId } from "./dom.js";
import { listen } from "./gestures.js";
import { onThemeChange } from "./theme.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./camera.js").Box} Box
 *
 * @typedef {object} World How a space lies in the plane.
 * @property {Box} extent
 * @property {number} closest the largest scale
 * @property {number} grain how far apart two states lie at least
 * @property {(state: string) => XY | null} spotOf is null for a text that names none
 * @property {(spot: XY) => string} stateAt
 *
 * @typedef {(context: CanvasRenderingContext2D, camera: Camera) => void} Painter
 */

/** A stage tells when its camera has moved, at most once a frame, with a "move". */
export class Stage extends EventTarget {
  camera = new Camera();

  /** @type {Painter[]} These draw over the ground, from the lowest up. */
  painters = [];

  /** @type {(spot: XY, secondary: boolean) => void} */
  onClick = () => {};

  #surface = byId("stage");
  #overlay = byId("overlay", HTMLCanvasElement);
  /** @type {Box} The pixels that no control floats over. The style sheet says which. */
  #clearing = { left: 0, top: 0, right: 1, bottom: 1 };
  #frameIsDue = false;
  #hasMoved = false;

  /**
   * @param {World} world
   * @param {AbortSignal} signal
   */
  constructor(world, signal) {
    super();
    this.world = world;
    this.signal = signal;
    this.#measure();
    /** Whether the address had a view, and it was of some other part of the world. */
    this.strayed = this.#recallView() === "elsewhere";

    listen(this.#surface, {
      pan: (by) => this.#pan(by),
      zoom: (factor, around) => this.#zoom(factor, around),
      click: (at, secondary) => this.onClick(this.camera.toWorld(at), secondary),
    });
    const zoomBy = (/** @type {number} */ factor) => () => this.look(this.camera, this.camera.scale * factor);
    byId("zoom-in").addEventListener("click", zoomBy(2));
    byId("zoom-out").addEventListener("click", zoomBy(0.5));
    byId("zoom-fit").addEventListener("click", () => this.fit(world.extent));

    const sizes = new ResizeObserver(() => this.#measure() && this.#moved());
    sizes.observe(this.#surface);
    signal.addEventListener("abort", () => sizes.disconnect());
    onThemeChange(() => this.#moved(), signal);
  }

  /** Reports whether the size has changed. */
  #measure() {
    const size = { width: Math.max(this.#surface.clientWidth, 1), height: Math.max(this.#surface.clientHeight, 1) };
    const changed = size.width !== this.camera.width || size.height !== this.camera.height;
    Object.assign(this.camera, size);
    const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = byId("clearing");
    this.#clearing = { left, top, right: left + Math.max(offsetWidth, 1), bottom: top + Math.max(offsetHeight, 1) };
    return changed;
  }

  /** Takes the view in the address if it shows any of the world, and else the whole. */
  #recallView() {
    const middle = this.world.spotOf(recall("at"));
    const scale = 2 ** parseFloat(recall("zoom"));
    const hasView = middle !== null && scale > 0;
    if (hasView) Object.assign(this.camera, { x: middle[0], y: middle[1], scale });
    if (hasView && overlap(this.camera.sight(), this.world.extent)) {
      this.look(this.camera, scale);
      return "kept";
    }
    this.fit(this.world.extent);
    return hasView ? "elsewhere" : "none";
  }

  /**
   * Returns the scale at which a box fills the clearing.
   * @param {Box} box
   */
  scaleFor(box) {
    const { left, top, right, bottom } = this.#clearing;
    return Math.min((right - left) / (box.right - box.left), (bottom - top) / (box.bottom - box.top));
  }

  /**
   * Reports whether all of a box is in the clearing.
   * @param {Box} box
   */
  shows(box) {
    const [left, top] = this.camera.toScreen([box.left, box.top]);
    const [right, bottom] = this.camera.toScreen([box.right, box.bottom]);
    return covers(this.#clearing, { left, top, right, bottom });
  }

  /**
   * Fills the clearing with a box.
   * @param {Box} box
   * @param {number} [closest] the largest scale to take
   */
  fit(box, closest = Infinity) {
    const { left, top, right, bottom } = this.#clearing;
    const scale = this.#allowed(Math.min(this.scaleFor(box), closest));
    const x = (box.left + box.right + (this.camera.width - left - right) / scale) / 2;
    const y = (box.top + box.bottom + (this.camera.height - top - bottom) / scale) / 2;
    this.look({ x, y }, scale);
  }

  /**
   * Moves the camera, though never so far that the world is lost.
   * @param {{x: number, y: number}} middle
   * @param {number} scale
   */
  look({ x, y }, scale) {
    const { camera, world: { extent } } = this;
    camera.scale = this.#allowed(scale);
    const [across, down] = [camera.width, camera.height].map((pixels) => (0.45 * pixels) / camera.scale);
    camera.x = clamp(x, extent.left - across, extent.right + across);
    camera.y = clamp(y, extent.top - down, extent.bottom + down);
    remember({ at: this.world.stateAt([camera.x, camera.y]), zoom: Math.log2(camera.scale).toFixed(2) });
    this.#moved();
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, this.scaleFor(this.world.extent) / 16, this.world.closest);
  }

  /** @param {XY} pixels */
  #pan([across, down]) {
    const { x, y, scale } = this.camera;
    this.look({ x: x - across / scale, y: y - down / scale }, scale);
  }

  /**
   * @param {number} factor
   * @param {XY} around the pixel that stays where it is
   */
  #zoom(factor, around) {
    const { camera } = this;
    const [x, y] = camera.toWorld(around);
    const scale = this.#allowed(camera.scale * factor);
    const shrink = camera.scale / scale;
    this.look({ x: x + (camera.x - x) * shrink, y: y + (camera.y - y) * shrink }, scale);
  }

  #moved() {
    this.#hasMoved = true;
    this.repaint();
  }

  /** Calls the painters before the next frame. */
  repaint() {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    requestAnimationFrame(() => {
      if (this.signal.aborted) return;
      if (this.#hasMoved) this.dispatchEvent(new Event("move"));
      this.#frameIsDue = this.#hasMoved = false;
      const context = blank(this.#overlay, this.camera);
      for (const paint of this.painters) {
        context.save();
        paint(context, this.camera);
        context.restore();
      }
    });
  }
}
