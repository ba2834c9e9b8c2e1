// The sliding dominoes tab.
import { enable, field, onClick, say, sayCount } from "./dom.js";
import { fits, Grid, LONGEST_SIDE, sameAs } from "./grid.js";
import { Latest } from "./latest.js";
import { formatCells, parseCells, saveLink } from "./link.js";
import { startPaste } from "./paste.js";
import { Queries, quote } from "./queries.js";

/** @typedef {import("./grid.js").Cell} Cell */

const HELP = "Press a domino that points at the hole to slide it.";

let puzzle = { n: 0, m: 0, dominoes: /** @type {Cell[][]} */ ([]) };

const queries = new Queries("domino-queries", ["Positions and picture", "Slide", "New puzzle", "Reading the text"]);
const report = (/** @type {string} */ message) => say("domino-error", message);
const [scoring, moving] = [new Latest(report), new Latest(report)];
const grid = new Grid("domino-board", "The dominoes", { press: slide });

const argumentsOf = () => `${puzzle.n}, ${puzzle.m}, '${JSON.stringify(puzzle.dominoes.map((ends) => ends.flat()))}'`;

/** @param {string} json @returns {Cell[][]} */
const parseLayout = (json) => JSON.parse(json).map((/** @type {number[]} */ ends) => [ends.slice(0, 2), ends.slice(2)]);

/** @param {number} n @param {number} m @param {Cell[][]} dominoes */
function setPuzzle(n, m, dominoes, isSlide = false) {
  puzzle = { n, m, dominoes };
  moving.stop();
  if (!isSlide) {
    grid.showPicture("");
    queries.forget("Slide");
  }
  field("domino-n").value = String(n);
  field("domino-m").value = String(m);
  const labels = new Map(dominoes.flatMap((ends, i) => ends.map((cell) => [String(cell), `domino ${i + 1}`])));
  grid.draw(n, m, (cell) => ({ kind: "covered", label: labels.get(String(cell)) ?? "the hole" }));
  for (const id of ["reach", "furthest"]) say(id, "");
  say("domino-note", HELP);
  enable("domino-save", false);
  saveLink();
  scoring.start(async (signal) => {
    const sql = `SELECT reach, max_slides, error,
  domino_svg(arg_n, arg_m, arg_dominoes_json) AS svg
FROM domino_score(${argumentsOf()});`;
    const [score] = await queries.ask("Positions and picture", sql, signal);
    if (score.error) throw new Error(score.error);
    sayCount("reach", score.reach);
    sayCount("furthest", score.max_slides);
    grid.showPicture(score.svg);
    enable("domino-save", true);
  });
}

/** @param {Cell} cell */
function slide(cell) {
  const domino = puzzle.dominoes.findIndex((ends) => ends.some(sameAs(cell))) + 1;
  if (!domino) return;
  moving.start(async (signal) => {
    const sql = `SELECT layout FROM domino_positions(${argumentsOf()})\nWHERE slides = 1 AND domino = ${domino};`;
    const [next] = await queries.ask("Slide", sql, signal);
    if (next) setPuzzle(puzzle.n, puzzle.m, parseLayout(next.layout), true);
    else say("domino-note", `Domino ${domino} cannot slide now. ${HELP}`);
  });
}

/** @param {number} n @param {number} m @param {number} seed */
function makePuzzle(n, m, seed) {
  if (!fits(n, m)) return report(`The page draws from 1 to ${LONGEST_SIDE} rows and columns.`);
  moving.start(async (signal) => {
    queries.forget("Reading the text");
    const [{ layout }] = await queries.ask(
      "New puzzle",
      `SELECT domino_random(${n}, ${m}, ${seed}) AS layout;`,
      signal,
    );
    setPuzzle(n, m, parseLayout(layout));
  });
}

/** @param {string} text @param {AbortSignal} signal */
function read(text, signal) {
  const sql = `SELECT *, domino_reach(n, m, dominoes_json) AS reach\nFROM domino_read(${quote(text)});`;
  return queries.ask("Reading the text", sql, signal);
}

/** @param {import("./queries.js").Row} pasted */
function loadPasted({ n, m, dominoes_json, reach }) {
  if (!fits(Number(n), Number(m))) return `This case, ${n} by ${m}, is too large to draw. Its answer is ${reach}.`;
  queries.forget("New puzzle");
  setPuzzle(Number(n), Number(m), parseLayout(dominoes_json));
  return "";
}

onClick("domino-new", () =>
  makePuzzle(Number(field("domino-n").value), Number(field("domino-m").value), Math.ceil(Math.random() * 1e6)),
);
onClick("domino-save", () => grid.savePicture("dominoes.svg"));
startPaste("domino", read, loadPasted);

/** @type {import("./link.js").Tab} */
export const dominoes = {
  open: () => makePuzzle(7, 9, 2),
  restore(link) {
    const [n, m] = [Number(link.get("n")), Number(link.get("m"))];
    const layout = parseCells(link.get("dominoes") ?? "", n, m);
    if (!fits(n, m) || !layout) return false;
    queries.forget("New puzzle", "Reading the text");
    setPuzzle(n, m, layout);
    return true;
  },
  describe: () => ({ n: String(puzzle.n || ""), m: String(puzzle.m || ""), dominoes: formatCells(puzzle.dominoes) }),
};
