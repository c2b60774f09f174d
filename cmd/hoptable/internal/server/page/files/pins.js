// How a trip is chosen on a map: by a click, or by moving its two pins.

import { recall, remember } from "./address.js";
import { byId } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { ENDS } from "./trip.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {import("./trip.js").Trip} Trip
 * @typedef {import("./trip.js").End} End
 */

/** Whether the user has clicked a road on any table, and so needs no hint of it. */
let hasInspected = false;

/**
 * @param {Stage} stage
 * @param {Trip} trip
 * @param {object} map
 * @param {(spot: XY) => string | null} map.pick returns the state that a pin may take near a spot
 * @param {(spot: XY) => void} [map.inspect] is for a click with the tool "road", if the map has roads
 */
export function addPins(stage, trip, { pick, inspect }) {
  const tools = byId("tools");
  const tool = () => /** @type {HTMLInputElement} */ (tools.querySelector(":checked")).value;
  for (const choice of tools.querySelectorAll("input")) {
    if (choice.value === recall("tool") && (inspect || choice.value !== "road")) choice.checked = true;
  }
  tools.addEventListener("change", () => remember({ tool: tool() }));

  const place = (/** @type {End} */ end, /** @type {XY} */ spot) => {
    const state = pick(spot);
    if (state && state !== trip[end]) trip.set({ [end]: state });
  };

  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  const hint = () => {
    if (tool() === "road") return hasInspected ? "" : `${verb} a road to see what the table knows of it`;
    if (tool() === "to") return trip.to ? "" : `${verb} where the trip should end`;
    return trip.from ? "" : `${verb} the map to measure from there`;
  };
  const showHint = () => (byId("hint").textContent = hint());

  stage.onClick = (spot, secondary) => {
    if (secondary || tool() === "to") place("to", spot);
    else if (tool() === "from") place("from", spot);
    else inspect?.(spot);
    hasInspected ||= tool() === "road";
    showHint();
  };
  byId("tool-road").hidden = !inspect;
  tools.addEventListener("change", showHint);
  trip.addEventListener("change", showHint);
  showHint();
  for (const end of ENDS) addPin(stage, trip, end, (pixel) => place(end, stage.camera.toWorld(pixel)));
}

/**
 * @param {Stage} stage
 * @param {Trip} trip
 * @param {End} end
 * @param {(pixel: XY) => void} moveTo
 */
function addPin(stage, trip, end, moveTo) {
  const pin = byId(`pin-${end}`);
  /** @type {XY} */
  let tip = [0, 0];
  const show = () => {
    const spot = stage.world.spotOf(trip[end]);
    pin.hidden = !spot;
    if (!spot) return;
    tip = stage.camera.toScreen(spot);
    pin.style.translate = `${tip[0]}px ${tip[1]}px`;
  };
  stage.addEventListener("move", show);
  trip.addEventListener("change", show);

  /** @type {XY} from the pointer to the tip */
  let grip = [0, 0];
  pin.addEventListener("pointerdown", (event) => {
    pin.setPointerCapture(event.pointerId);
    grip = [tip[0] - event.clientX, tip[1] - event.clientY];
  });
  pin.addEventListener("pointermove", (event) => {
    if (pin.hasPointerCapture(event.pointerId)) moveTo([event.clientX + grip[0], event.clientY + grip[1]]);
  });
  pin.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const stride = Math.max(12, stage.world.grain * stage.camera.scale);
    moveTo([tip[0] + arrow[0] * stride, tip[1] + arrow[1] * stride]);
  });
}
