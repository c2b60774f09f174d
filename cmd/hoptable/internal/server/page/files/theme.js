// The style sheet's colours, for canvases.

/** How many colours a ramp has. */
export const SHADES = 256;

/**
 * Returns a colour of the current theme.
 * @param {string} name as in frame.css, without the dashes
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Returns the page's font, for a canvas. @param {string} size such as "600 12px" */
export function font(size) {
  return `${size} ${getComputedStyle(document.body).fontFamily}`;
}

/** @param {string} hex as in #rrggbb */
function channels(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/** @param {number[]} rgb */
function pack([red, green, blue]) {
  return (blue << 16) | (green << 8) | red;
}

/**
 * Returns a colour as a pixel of an image's data, in which the top byte is left for the opacity.
 * @param {string} name
 */
export function pixel(name) {
  return pack(channels(colour(name)));
}

/** Returns the colours of distances from near to far, as the style sheet has them. */
export function rampStops() {
  return colour("ramp").split(/\s+/);
}

/** Returns the ramp as pixels. */
export function ramp() {
  const stops = rampStops().map(channels);
  return Uint32Array.from({ length: SHADES }, (_, shade) => {
    const at = (shade / SHADES) * (stops.length - 1);
    const [near, far] = stops.slice(Math.floor(at));
    return pack(near.map((value, channel) => Math.round(value + (far[channel] - value) * (at % 1))));
  });
}

/**
 * Calls back when the theme turns from light to dark, or back.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function onThemeChange(changed, signal) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
}
