// A puzzle or a graph: the distance between two states, and the path with its moves.

import { byId, element, furnish } from "./dom.js";
import { counted, inMoves, number } from "./format.js";
import { Job } from "./job.js";
import { addPlot } from "./plot.js";
import { Trip } from "./trip.js";

/**
 * @typedef {import("./api.js").Table} Table
 * @typedef {import("./api.js").Info} Info
 * @typedef {string | number} State
 *
 * @typedef {object} Answer It also has each measure under its name.
 * @property {State[] | null} path
 * @property {string[] | null} [moves]
 */

/** The most states that are offered while the user types, and the most steps of a path that are shown. */
const SUGGESTIONS = 1000;
const STEPS = 300;

/**
 * @param {Table} table
 * @param {Info} info
 * @param {string} description of the space
 */
export function showPuzzle(table, info, description) {
  furnish(["puzzle-section"], "puzzle-content");
  byId("about", HTMLDetailsElement).open = true;
  byId("space-name").textContent = description;
  const trip = new Trip("");
  const plot = info.space.kind === "range" ? addPlot(table, info) : null;

  /** @type {(source: string, answer?: Answer & Record<string, any>) => void} */
  const show = (source, answer) => {
    byId("answer").hidden = !answer;
    byId("welcome").hidden = Boolean(answer || (plot && source));
    plot?.(source, answer?.path?.at(-1), answer?.distance);
  };
  const answerTrip = new Job(async () => {
    const { from: source, to: target } = trip;
    if (!source || !target) return show(source);
    const stored = info.complete || (await table.ask("stored", { source })).stored;
    const answer = await table.ask("distance", { source, target, path: true });
    showAnswer(answer, info.space.measures ?? ["distance"], stored);
    show(source, answer);
  }, table.signal, () => show(trip.from));
  trip.addEventListener("change", answerTrip.start);
  answerTrip.start();

  const drawPair = new Job(async () => {
    const draw = async () => {
      const { states } = await table.ask("states", { offset: Math.floor(Math.random() * info.states), limit: 1 });
      return String(states[0]);
    };
    trip.set({ from: await draw(), to: await draw() });
  }, table.signal);
  byId("random").addEventListener("click", drawPair.start);

  new Job(async () => {
    /** @type {{states: State[]}} */
    const { states } = await table.ask("states", { limit: SUGGESTIONS });
    trip.suggest(`From, as in ${states[0]}`, `To, as in ${states.at(-1)}`);
    if (!plot) byId("suggestions").replaceChildren(...states.map((state) => new Option(String(state))));
  }, table.signal).start();
}

/**
 * @param {Answer & Record<string, any>} answer
 * @param {string[]} measures
 * @param {boolean} stored
 */
function showAnswer(answer, [first, second], stored) {
  const path = answer.path ?? [];
  const details = () => {
    if (!second) return inMoves(answer[first], path.length - 1);
    return `${first} · ${number(answer[second])} ${second} · ${counted(path.length - 1, "move")}`;
  };
  byId("first").textContent = answer.path ? number(answer[first]) : "No way";
  byId("second").textContent = answer.path ? details() : "";
  byId("provenance").textContent = stored ? "stored in the table" : "searched live";
  byId("provenance").className = stored ? "tag stored" : "tag live";
  byId("path").replaceChildren(...shorten(stepsOf(path, answer.moves ?? [])).map(({ move, state }) => {
    const arrow = move === null ? [] : [element("span", "move", move)];
    return element("li", "", ...arrow, element("span", "state", String(state)));
  }));
}

/** @typedef {{move: string | null, state: State, count: number}} Step one move or more, and where they lead */

/**
 * Returns the steps of a path, in which a long run of one move is a single step.
 * @param {State[]} path
 * @param {string[]} moves none in a graph
 * @returns {Step[]}
 */
function stepsOf(path, moves) {
  const LONG_RUN = 8;
  const steps = path.slice(0, 1).map((state) => /** @type {Step} */ ({ move: null, state, count: 0 }));
  for (let i = 0; i < path.length - 1;) {
    let run = 1;
    while (i + run < moves.length && moves[i + run] === moves[i]) run++;
    const count = run >= LONG_RUN ? run : 1;
    const move = count > 1 ? `${moves[i]}, ${number(count)} times` : (moves[i] ?? "");
    i += count;
    steps.push({ move, state: path[i], count });
  }
  return steps;
}

/**
 * Leaves out the middle of a path that is too long to read.
 * @param {Step[]} steps
 * @returns {Step[]}
 */
function shorten(steps) {
  if (steps.length <= STEPS) return steps;
  const middle = steps.slice(STEPS / 2, -STEPS / 2 + 1);
  const count = middle.reduce((sum, step) => sum + step.count, 0);
  const skip = { move: `… ${counted(count, "move")} …`, state: middle[middle.length - 1].state, count };
  return [...steps.slice(0, STEPS / 2), skip, ...steps.slice(-STEPS / 2 + 1)];
}
