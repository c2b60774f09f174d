// The start of the page: it lists the served tables, and shows one in the way that suits its space.

import { fragment, recall, remember, restore } from "./address.js";
import { listTables, Table } from "./api.js";
import { showCells } from "./cells.js";
import { byId, showFacts, vacate } from "./dom.js";
import { dismissError, Job } from "./job.js";
import { showPuzzle } from "./puzzle.js";
import { showRoads } from "./roads.js";

const picker = byId("tables", HTMLSelectElement);

/** Ends what belongs to the table on show. */
let shown = new AbortController();

/** Tables of roads share one address, since a point means the same in all. Any other has its own. */
const addresses = /** @type {Map<string, string>} */ (new Map());
let family = "";

/**
 * Takes up the address that a table's family had when it was last on show.
 * @param {string} name
 * @param {import("./api.js").Info} info
 */
function turnTo(name, info) {
  const next = info.space.kind === "roads" ? "roads" : `table ${name}`;
  if (family) {
    addresses.set(family, fragment());
    restore(addresses.get(next) ?? "");
  }
  family = next;
  remember({ table: name });
}

/**
 * Returns the lines of `hoptable info`, each as its label and its value.
 * @param {Table} table
 * @returns {Promise<[string, string][]>}
 */
async function describe(table) {
  const response = await table.fetch("info", { format: "text" });
  return [...(await response.text()).matchAll(/^(.+?): *(.*)$/gm)].map(([, label, value]) => [label, value]);
}

/**
 * Shows the table that the picker names. It also does so afresh once that is rebuilt, since anything may have changed.
 * @type {Job}
 */
const showChosen = new Job(async () => {
  shown.abort();
  shown = new AbortController();
  const table = new Table(picker.value, shown.signal, showAfresh);
  /** @type {[import("./api.js").Info, [string, string][]]} */
  const [info, facts] = await Promise.all([table.ask("info"), describe(table)]);
  turnTo(table.name, info);
  document.title = `${table.name} · hoptable`;
  if (info.space.kind === "roads") showRoads(table, info);
  else if (info.space.width) showCells(table, info);
  else showPuzzle(table, info, facts[0][1]);
  showFacts(byId("about-facts"), facts);
}, undefined, () => vacate(showAfresh));

function showAfresh() {
  dismissError();
  showChosen.start();
}

const chooseByAddress = new Job(async () => {
  const wanted = recall("table");
  picker.disabled = true;
  const tables = await listTables();
  picker.replaceChildren(...tables.map(({ name, profile }) => {
    return new Option(profile && !name.includes(profile) ? `${name} · ${profile}` : name, name);
  }));
  picker.disabled = tables.length === 1;
  const isServed = tables.some(({ name }) => name === wanted);
  if (isServed) picker.value = wanted;
  showChosen.start();
  if (wanted && !isServed) throw new Error(`No table “${wanted}” is served, so this is “${picker.value}”.`);
}, undefined, () => vacate(followAddress));

function followAddress() {
  shown.abort();
  restore(location.hash.slice(1));
  family = "";
  dismissError();
  chooseByAddress.start();
}

picker.addEventListener("change", showAfresh);
byId("error-close").addEventListener("click", dismissError);
addEventListener("keydown", (event) => event.key === "Escape" && dismissError());
addEventListener("hashchange", followAddress);
followAddress();
