// The user's file of points: how it comes in, its part of the panel, and its matrix.

import { boxAround, covers } from "./camera.js";
import { byId, element, save } from "./dom.js";
import { counted, number, sentence } from "./format.js";
import { Job } from "./job.js";
import { DISTANT, land } from "./landing.js";
import { paintMarks } from "./marks.js";

/**
 * @typedef {import("./camera.js").XY} XY
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {{file: File, points: import("./landing.js").Point[], notices: string[]}} Reading
 */

const VERDICTS = { fine: "on or near a road", moved: `moved over ${DISTANT} m`, lost: "out of reach" };

/** The most points that are listed. */
const LISTED = 500;

/** @type {Reading | null} It outlasts the table, so that the same points can be seen on another. */
let reading = null;

/** @param {import("./roads.js").RoadMap} map */
export function addPoints(map) {
  const { table, earth, stage } = map;
  /** @type {Mark[]} */
  let marks = [];
  let file = reading?.file ?? null;
  let mustRead = false;

  const show = (/** @type {Mark[]} */ found) => {
    marks = found;
    showMarks(stage, marks, file);
  };
  const job = new Job(async () => {
    const isNew = mustRead;
    mustRead = false;
    if (isNew) reading = null;
    if (isNew && file) reading = await read(table, file);
    const landings = reading ? await land(table, reading.points) : [];
    show(landings.map((at) => ({ ...at, spot: earth.spotOf(at.state), roadSpot: earth.spotOf(at.road) })));
    if (isNew) bringIntoSight(stage, marks);
    explainMiss.start();
  }, table.signal, () => show([]));

  // If no point lands, the server's refusal of one may say why: their latitudes and longitudes may be swapped.
  const explainMiss = new Job(async () => {
    const first = marks.find(({ state }) => state);
    if (first && !marks.some(({ road }) => road)) await table.ask("snap", {}, { points: [first.state] });
  }, table.signal);
  const take = (/** @type {File | null} */ chosen) => {
    file = chosen;
    mustRead = true;
    job.start();
  };

  onFile((chosen) => {
    byId("reading-form", HTMLFormElement).reset();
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
 * Calls back with each file that is chosen, or dropped anywhere on the page.
 * @param {(file: File) => void} take
 * @param {AbortSignal} signal
 */
function onFile(take, signal) {
  const chooser = byId("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = ""; // so that the same file may be chosen again once it is mended
  });
  const welcome = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", welcome, { signal });
  addEventListener("dragleave", welcome, { signal });
  addEventListener("drop", welcome, { signal });
}

/**
 * Has the server read a file. If it refuses, the fields that may settle its doubt are opened.
 * @param {import("./api.js").Table} table
 * @param {File} file
 * @returns {Promise<Reading>}
 */
async function read(table, file) {
  const details = byId("reading", HTMLDetailsElement);
  const fields = [...new FormData(byId("reading-form", HTMLFormElement))];
  const options = Object.fromEntries(fields.filter(([, value]) => value).map(([key, value]) => [key, String(value)]));
  try {
    const { points, notices } = await table.ask("points", options, file);
    return { file, points, notices };
  } catch (error) {
    details.open = true;
    throw error;
  }
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {Mark[]} marks
 */
function bringIntoSight(stage, marks) {
  const landed = marks.flatMap(({ spot, roadSpot }) => (spot && roadSpot ? [spot] : []));
  const box = boxAround(landed);
  const wouldGrow = stage.camera.scaleFor(box) / stage.camera.scale;
  const isWellSeen = covers(stage.camera.sight(), box) && (wouldGrow < 3 || wouldGrow === Infinity);
  if (landed.length > 0 && !isWellSeen) stage.fit(box);
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {Mark[]} marks
 * @param {File | null} file
 */
function showMarks(stage, marks, file) {
  stage.repaint();
  byId("points-close").hidden = byId("reading").hidden = !file;
  byId("points-found").hidden = !reading;
  byId("save-matrix", HTMLButtonElement).disabled = !marks.some(({ road }) => road);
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
  const unlisted = troubles.length > LISTED ? [`${number(troubles.length - LISTED)} more are marked on the map`] : [];
  const notices = [...unlisted, ...reading.notices].map((notice) => sentence(notice.replace(/^the file: /, "")));
  byId("points-notices").textContent = notices.map((notice) => `${notice}.`).join(" ");
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {XY} spot
 */
function visit(stage, [x, y]) {
  const NEIGHBOURHOOD = 2 ** 15;
  stage.look({ x, y }, Math.max(stage.camera.scale, NEIGHBOURHOOD));
  byId("stage").scrollIntoView({ block: "nearest", behavior: "smooth" });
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
