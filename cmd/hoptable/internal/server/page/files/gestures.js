// What a mouse, fingers and keys do to a map.

/** @typedef {import("./camera.js").XY} XY */

/**
 * @typedef {object} Handlers All spots are pixels of the element.
 * @property {(by: XY) => void} pan
 * @property {(factor: number, around: XY) => void} zoom
 * @property {(at: XY, secondary: boolean) => void} click
 */

/** A pointer that strays by fewer pixels than this has clicked. */
const SLACK = 5;

/** @type {Record<string, XY | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };

/**
 * @param {HTMLElement} surface
 * @param {Handlers} handlers
 */
export function listen(surface, handlers) {
  listenToPointers(surface, handlers);
  listenToKeys(surface, handlers);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const pixelsToDouble = event.ctrlKey ? 80 : 240; // a pinch on a touchpad comes as a slow wheel with Ctrl
    handlers.zoom(2 ** (-pixels / pixelsToDouble), spotOf(surface, event));
  }, { passive: false });
}

/**
 * @param {HTMLElement} surface
 * @param {MouseEvent} event
 * @returns {XY}
 */
function spotOf(surface, event) {
  const { left, top } = surface.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {HTMLElement} surface
 * @param {Handlers} handlers
 */
function listenToPointers(surface, { pan, zoom, click }) {
  const pointers = /** @type {Map<number, XY>} */ (new Map());
  let panning = false;

  /** Returns the middle of the first two pointers, and how far apart they are. */
  const grip = () => {
    const [a, b = a] = pointers.values();
    const middle = /** @type {XY} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    return { middle, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };
  const release = (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    panning &&= pointers.size > 0;
    surface.classList.toggle("panning", panning);
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.target !== surface) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spotOf(surface, event));
    panning ||= pointers.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    const now = spotOf(surface, event);
    if (!last || (!panning && Math.hypot(now[0] - last[0], now[1] - last[1]) < SLACK)) return;
    panning = true;
    surface.classList.add("panning");
    const before = grip();
    pointers.set(event.pointerId, now);
    const after = grip();
    pan([after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]]);
    if (before.span > 0 && after.span > 0) zoom(after.span / before.span, after.middle);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.has(event.pointerId) && !panning) click(spotOf(surface, event), event.button === 2 || event.shiftKey);
    release(event);
  });
  surface.addEventListener("pointercancel", release);
}

/**
 * @param {HTMLElement} surface
 * @param {Handlers} handlers
 */
function listenToKeys(surface, { pan, zoom, click }) {
  const STRIDE = 60;
  surface.addEventListener("keydown", (event) => {
    if (event.target !== surface || event.ctrlKey || event.metaKey || event.altKey) return;
    const middle = /** @type {XY} */ ([surface.clientWidth / 2, surface.clientHeight / 2]);
    const arrow = ARROWS[event.key];
    const factor = ZOOM_KEYS[event.key];
    if (arrow) pan([-arrow[0] * STRIDE, -arrow[1] * STRIDE]);
    else if (factor) zoom(factor, middle);
    else if (event.key === "Enter") click(middle, event.shiftKey);
    else return;
    event.preventDefault();
  });
}
