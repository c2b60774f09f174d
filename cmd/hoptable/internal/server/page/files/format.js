// Numbers and messages as people read them.

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** @param {number | string} value a string holds an integer of any length */
export function number(value) {
  return grouped.format(typeof value === "string" ? BigInt(value) : value);
}

/**
 * @param {number} count
 * @param {string} noun in the singular
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns what follows a distance, to tell how many moves it takes.
 * @param {number | string} distance
 * @param {number} moves
 */
export function inMoves(distance, moves) {
  if (distance !== moves) return `in ${counted(moves, "move")}`;
  return moves === 1 ? "move" : "moves";
}

/**
 * Returns a message of the server with a capital, unless it begins with a name such as that of a file.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}

/**
 * Returns a message of the server in the page's words, which have no "state" for a point and no metres by the million.
 * @param {string} message
 */
export function plain(message) {
  return message.replace("no such state: ", "").replace(/\b\d{5,} m(?= from)/, (metres) => length(parseInt(metres)));
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds);
  const minutes = Math.round(seconds / 60);
  const [large, small] = whole < 3600
    ? [`${Math.floor(whole / 60)} min`, `${whole % 60} s`]
    : [`${Math.floor(minutes / 60)} h`, `${minutes % 60} min`];
  return [large, small].filter((part) => !part.startsWith("0 ")).join(" ") || "0 s";
}

/** @param {number} metres */
export function length(metres) {
  if (metres < 999.5) return `${Math.round(metres)} m`;
  return `${number(Number((metres / 1000).toFixed(metres < 100_000 ? 1 : 0)))} km`;
}

/**
 * Returns the least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least a value.
 * @param {number} value
 */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => power * factor >= value) ?? 10);
}

/**
 * Returns round numbers from 0 up to a value, with at most so many gaps between them.
 * @param {number} top
 * @param {number} gaps
 */
export function ticks(top, gaps) {
  const step = roundStep(top / gaps);
  return Array.from({ length: Math.floor(top / step + 1e-9) + 1 }, (_, i) => Number((i * step).toPrecision(12)));
}
