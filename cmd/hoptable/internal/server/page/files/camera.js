// Which part of a flat world is on the screen.

/**
 * @typedef {[x: number, y: number]} XY a spot of the world or of the screen, where y grows downward
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

export class Camera {
  /** The spot of the world that is in the middle. */
  x = 0;
  y = 0;
  /** Pixels for each unit of the world. */
  scale = 1;
  width = 1;
  height = 1;

  copy() {
    return Object.assign(new Camera(), this);
  }

  /**
   * @param {XY} spot
   * @returns {XY}
   */
  toScreen([x, y]) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  /**
   * @param {XY} pixel
   * @returns {XY}
   */
  toWorld([x, y]) {
    return [(x - this.width / 2) / this.scale + this.x, (y - this.height / 2) / this.scale + this.y];
  }

  /**
   * Returns what is in sight, and so many pixels more on each side.
   * @returns {Box}
   */
  sight(margin = 0) {
    const [left, top] = this.toWorld([-margin, -margin]);
    const [right, bottom] = this.toWorld([this.width + margin, this.height + margin]);
    return { left, top, right, bottom };
  }
}

/**
 * @param {XY[]} spots one at least
 * @returns {Box}
 */
export function boxAround(spots) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of spots) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export function covers(outer, inner) {
  const coversAcross = outer.left <= inner.left && inner.right <= outer.right;
  return coversAcross && outer.top <= inner.top && inner.bottom <= outer.bottom;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
