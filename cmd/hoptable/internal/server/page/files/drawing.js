// The roads of one view, as the server has chosen and simplified them.

/**
 * @typedef {object} Columns The answer of /v1/roads. Most lists have an entry for each road.
 * @property {number} unit degrees in a step of the points
 * @property {string[]} ranks their names, from the strongest
 * @property {string[]} names
 * @property {number[]} rank
 * @property {number[]} open 1 if a trip may pass along the road, plus 2 if against it
 * @property {number[]} name a position in names; empty unless they were asked for
 * @property {number[]} samples how many distances the road has
 * @property {number[]} size how many points it has
 * @property {number[]} points latitude and longitude in turn, each as the steps from the last
 */

/**
 * Returns where each of some runs begins, and then where the last one ends.
 * @param {number[]} lengths
 */
function startsOf(lengths) {
  const starts = new Uint32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
  return starts;
}

export class Drawing {
  /**
   * @param {Columns} columns
   * @param {import("./earth.js").Earth} earth
   */
  constructor({ unit, ranks, names, rank, open, name, samples, size, points }, earth) {
    this.count = rank.length;
    this.ranks = ranks;
    this.rank = Uint8Array.from(rank);
    this.open = Uint8Array.from(open);
    this.name = name.map((position) => names[position]);
    this.firstPoint = startsOf(size);
    this.firstSample = startsOf(samples);
    this.x = new Float64Array(points.length / 2);
    this.y = new Float64Array(points.length / 2);
    for (let i = 0, lat = 0, lon = 0; i < this.x.length; i++) {
      lat += points[2 * i];
      lon += points[2 * i + 1];
      this.x[i] = earth.x(lon * unit);
      this.y[i] = earth.y(lat * unit);
    }
  }

  /**
   * @param {number} road
   * @returns {import("./camera.js").XY[]}
   */
  line(road) {
    const first = this.firstPoint[road];
    return Array.from(this.x.subarray(first, this.firstPoint[road + 1]), (x, i) => [x, this.y[first + i]]);
  }
}
