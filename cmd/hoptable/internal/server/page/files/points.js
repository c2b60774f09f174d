// The user's file of points: its part of the panel, and its matrix.

import { boxAround } from "./camera.js";
import { byId, element, save } from "./dom.js";
import { counted, number, sentence } from "./format.js";
import { dismissError, Job } from "./job.js";
import { DISTANT, explainMiss, land } from "./landing.js";
import { paintMarks } from "./marks.js";
import { onFile, read, showOptions } from "./upload.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./upload.js").Reading} Reading
 */

const VERDICTS = { fine: "on or near a road", moved: `moved over ${DISTANT} m`, lost: "out of reach" };

/** The most points that are listed. */
const LISTED = 500;

/** The most points whose matrix the server gives. */
const MATRIX_POINTS = 2000;

/** The scales at which the map shows about so much. */
const [NEIGHBOURHOOD, STREET] = [2 ** 15, 2 ** 17];

/** @type {Reading | null} It outlasts the table, so that the same points can be seen on another. */
let reading = null;

/** @param {import("./roads.js").RoadMap} map */
export function addPoints(map) {
  const { table, earth, stage } = map;
  /** @type {Mark[]} */
  let marks = [];
  let file = reading?.file ?? null;
  let mustRead = false;

  const show = (/** @type {Mark[]} */ found, /** @type {string[]} */ remarks = []) => {
    marks = found;
    showMarks(stage, marks, file, remarks);
    offerMatrix(marks);
  };
  const job = new Job(async () => {
    const isNew = mustRead;
    mustRead = false;
    if (isNew) reading = null;
    if (isNew && file) reading = await read(table, file);
    const landings = reading ? await land(table, reading.points) : [];
    const remarks = await explainMiss(table, landings);
    show(landings.map((at) => ({ ...at, spot: earth.spotOf(at.state), roadSpot: earth.spotOf(at.road) })), remarks);
    if (isNew) bringIntoSight(stage, marks);
  }, table.signal, () => show([]));
  const take = (/** @type {File | null} */ chosen) => {
    file = chosen;
    mustRead = true;
    dismissError();
    job.start();
  };

  showOptions(reading?.options ?? {});
  onFile((chosen) => {
    showOptions({});
    take(chosen);
  }, table.signal);
  byId("points-close").addEventListener("click", () => take(null));
  byId("reading-form").addEventListener("submit", (event) => {
    event.preventDefault();
    take(file);
  });
  const download = new Job(() => saveMatrix(table, marks), table.signal);
  byId("save-matrix").addEventListener("click", download.start);
  stage.painters.push((context, camera) => paintMarks(context, camera, marks));
  job.start();
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {Mark[]} marks
 */
function bringIntoSight(stage, marks) {
  const landed = marks.flatMap(({ spot, roadSpot }) => (spot && roadSpot ? [spot] : []));
  const box = boxAround(landed);
  const wouldGrow = stage.scaleFor(box) / stage.camera.scale;
  const isWellSeen = stage.shows(box) && (wouldGrow < 3 || wouldGrow === Infinity);
  if (landed.length > 0 && !isWellSeen) stage.fit(box, STREET);
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {Mark[]} marks
 * @param {File | null} file
 * @param {string[]} remarks on where the points land
 */
function showMarks(stage, marks, file, remarks) {
  stage.repaint();
  byId("points-close").hidden = byId("reading").hidden = !file;
  byId("points-found").hidden = !reading;
  if (!reading) return;

  const byVerdict = Map.groupBy(marks, ({ verdict }) => /** @type {string} */ (verdict));
  const symbol = (/** @type {string} */ verdict) => element("span", `mark ${verdict}`);
  const total = element("strong", "", counted(reading.points.length, "point"));
  byId("points-summary").replaceChildren(total, ` in ${reading.file.name}`);
  byId("points-key").replaceChildren(...Object.entries(VERDICTS).flatMap(([verdict, words]) => {
    const count = byVerdict.get(verdict)?.length;
    return count ? [element("li", "", symbol(verdict), `${number(count)} ${words}`)] : [];
  }));

  const farthestFirst = (/** @type {string} */ verdict) => byVerdict.get(verdict)?.sort((a, b) => b.metres - a.metres);
  const troubles = [...farthestFirst("lost") ?? [], ...farthestFirst("moved") ?? []];
  byId("troubles").replaceChildren(...troubles.slice(0, LISTED).map(({ name, verdict, reason, spot }) => {
    const texts = [element("span", "name", name), element("span", "note", reason)];
    const button = element("button", "", symbol(verdict), ...texts);
    button.disabled = !spot;
    button.addEventListener("click", () => spot && visit(stage, spot));
    return element("li", "", button);
  }));
  const unlisted = troubles.length > LISTED ? [`the list has the first ${LISTED} to check`] : [];
  const notices = [...remarks, ...unlisted, ...reading.notices];
  byId("points-notices").textContent = notices.map((notice) => `${sentence(notice)}.`).join(" ");
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {XY} spot
 */
function visit(stage, [x, y]) {
  stage.look({ x, y }, Math.max(stage.camera.scale, NEIGHBOURHOOD));
  byId("stage").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** @param {Mark[]} marks */
function offerMatrix(marks) {
  const count = marks.filter(({ road }) => road).length;
  const advice = `A matrix here takes up to ${number(MATRIX_POINTS)} points. For more, run “hoptable export”.`;
  byId("save-matrix", HTMLButtonElement).disabled = count === 0 || count > MATRIX_POINTS;
  byId("matrix-note").textContent = count > MATRIX_POINTS ? advice : "";
}

/**
 * Saves the matrix between the points that have landed.
 * @param {import("./api.js").Table} table
 * @param {Mark[]} marks
 */
async function saveMatrix(table, marks) {
  const landed = marks.filter(({ road }) => road);
  const request = { points: landed.map(({ state }) => state), names: landed.map(({ name }) => name) };
  const response = await table.fetch("export", {}, request);
  save(await response.blob(), `${table.name}-matrix.csv`);
}
