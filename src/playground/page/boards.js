// The boards tab: holds the puzzle, and turns what the player does into changes of it.
import { blankCounts, giveUpCounts, isDark, isNamed, showCount, showDistinct, showPiecesLeft } from "./board-count.js";
import * as link from "./board-link.js";
import { puzzleOf, readQuery } from "./board-paste.js";
import { startShape } from "./board-shape.js";
import * as sql from "./board-sql.js";
import { CALENDAR, startCalendar } from "./calendar.js";
import { element, enable, field, grouped, make, onClick, say } from "./dom.js";
import { Grid } from "./grid.js";
import { Latest } from "./latest.js";
import { saveLink } from "./link.js";
import { startPaste } from "./paste.js";
import { startPieces } from "./pieces.js";
import { FIRST_PRESET, openBoard, PRESETS } from "./presets.js";
import { Queries } from "./queries.js";
import { indexOf, shapeKey, TOO_LARGE } from "./shape.js";
import { Undo } from "./undo.js";
import { inPlainWords } from "./words.js";

/** @typedef {import("./presets.js").Preset} Preset */
/** @typedef {import("./shape.js").Cell} Cell */

// A drag or a typed word makes many changes, and only the last needs an answer.
const SETTLE_MS = 120;
// "Count again" appears under the pointer that pressed Stop.
const DOUBLE_CLICK_MS = 600;

/** Replaced at each change, so that Undo can keep the old one. @type {sql.Board} */
let board = { ...FIRST_PRESET, placed: [], solution: 1 };
/** The cells of the piece that is being laid. @type {number[]} */
let chosen = [];
/** Those cells as a piece, if they are one that a larger piece could also hold. @type {Cell[]} */
let offered = [];
/** What a drag does to each cell. @type {(index: number) => void} */
let stroke = () => {};
/** The solution in the picture, which trails `board.solution` during a search. */
let shownSolution = 0;
let whyNone = "";
let running = 0;

const queries = new Queries("board-queries", [
  "Tilings",
  "Up to turns and flips",
  "Picture",
  "Hint",
  "Laying a piece",
  "Pieces left",
  "Reading the text",
]);
const counting = new Latest((message) => say("board-error", inPlainWords(message)));
const [picturing, moving] = [new Latest(reportFailedMove), new Latest(reportFailedMove)];
// Whatever makes this fail also stops the count, which reports it.
const listing = new Latest((message) => message && say("pieces-left", ""));
const grid = new Grid("board", "The board", { press, drag: (index) => stroke(index), release: tryChosen });
/** @type {Undo<sql.Board>} */
const undo = new Undo(
  "undo",
  (earlier) => {
    forgetPaste();
    show(earlier);
  },
  releaseChosen,
);
const showPieces = startPieces((pieces, gesture) => change({ pieces }, { gesture }));
const showShape = startShape(
  () => board,
  (puzzle, gesture) => change({ ...puzzle, isCalendar: false }, { gesture }),
  drawControls,
);
const showDate = startCalendar((cells) => change({ cells, solution: 1 }));
const forgetPaste = startPaste(
  "board",
  (text, signal) => queries.ask("Reading the text", readQuery(text, board.pieces), signal),
  loadPasted,
);

const isLaying = () => field("mode-lay").checked;
const isFree = (/** @type {number} */ index) => board.cells[index] === ".";
const indexesOf = (/** @type {Cell[]} */ cells) => cells.map((cell) => indexOf(board.shape, cell));
const settle = () => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

/** Runs a job that Stop can end. @param {Latest} lane @param {(signal: AbortSignal) => Promise<unknown>} job */
async function work(lane, job) {
  running++;
  element("board-stop").hidden = false;
  await lane.start(job);
  element("board-stop").hidden = --running === 0;
}

function drawCells() {
  const laid = new Set(indexesOf(board.placed.flat()));
  grid.draw(board.shape, (index) => {
    const text = board.isCalendar ? CALENDAR[index] : "";
    if (!isFree(index)) return { kind: "blocked", text };
    if (shownSolution || laid.has(index)) return { kind: "covered" };
    if (chosen.includes(index)) return { kind: "chosen", text };
    return isDark(whyNone, board, index) ? { kind: "free dark", label: "free, dark", text } : { kind: "free", text };
  });
}

/** @param {string} [note] */
function drawControls(note) {
  const help = isLaying()
    ? "Drag over or press a piece's cells to lay it. Press a laid piece to take it back."
    : "Drag over cells to block or free them.";
  say("board-note", note ?? (shownSolution ? `Solution ${shownSolution}. ${help}` : help));
  enable("previous", board.solution > 1);
  enable("clear", board.placed.length > 0 || board.solution > 0);
  element("lay").hidden = offered.length === 0;
  drawCells();
  saveLink();
}

/** @param {string} [note] */
function drawPicture(note) {
  enable("board-save", false);
  const draw = async (/** @type {AbortSignal} */ signal) => {
    if (!board.solution && !board.placed.length) await settle();
    let [row] = await queries.ask("Picture", sql.picture(board), signal);
    if (!row) note = board.solution > 1 ? "There are no more solutions." : "There is no solution to show.";
    while (!row) {
      board = { ...board, solution: Math.min(board.solution - 1, shownSolution) };
      [row] = await queries.ask("Picture", sql.picture(board), signal);
    }
    shownSolution = board.solution;
    grid.showPicture(row.svg);
    enable("board-save", true);
    drawControls(note);
  };
  // Only a search takes long enough to offer Stop.
  if (board.solution) work(picturing, draw);
  else picturing.start(draw);
}

/** Goes back to the solution on show, or to none. @param {string} message */
function reportFailedMove(message) {
  if (!message) return;
  const note = inPlainWords(message);
  const wasSearching = board.solution !== shownSolution;
  board = { ...board, solution: shownSolution };
  drawControls(note);
  if (shownSolution) enable("board-save", true);
  else if (wasSearching) drawPicture(note);
}

function count() {
  blankCounts("…");
  whyNone = "";
  element("recount").hidden = true;
  queries.forget("Tilings", "Up to turns and flips");
  work(counting, async (signal) => {
    try {
      await settle();
      whyNone = await showCount(board, queries, signal);
      drawCells();
      await showDistinct(board, queries, signal);
    } finally {
      if (!signal.aborted) giveUpCounts();
    }
  });
}

function listPiecesLeft() {
  queries.forget("Pieces left");
  if (isLaying() && !board.solution) return listing.start((signal) => showPiecesLeft(board, queries, grid, signal));
  listing.stop();
  say("pieces-left", "");
}

function dropChosen() {
  moving.stop();
  chosen = [];
  offered = [];
}

function releaseChosen() {
  if (!chosen.length) return false;
  dropChosen();
  drawControls();
  return true;
}

/** @param {Preset} preset */
const isOnShow = (preset) =>
  shapeKey(preset.shape) === shapeKey(board.shape) &&
  preset.pieces === board.pieces &&
  (preset.isCalendar ? board.isCalendar : preset.cells === board.cells);

/** Every new state passes here, which ends all work on the old one. @param {sql.Board} next @param {string} [note] */
function show(next, note) {
  if (shapeKey(next.shape) !== shapeKey(board.shape)) grid.showPicture("");
  board = next;
  shownSolution = 0;
  dropChosen();
  queries.forget("Picture", ...(board.placed.length ? [] : ["Hint", "Laying a piece"]));
  field("mode-lay").checked ||= board.placed.length > 0;
  field("preset").value = Object.keys(PRESETS).find((name) => isOnShow(PRESETS[name])) ?? "";
  showShape(board.shape);
  showPieces(board.pieces, board.shape.grid);
  showDate(board.isCalendar ? board.cells : null);
  count();
  drawControls(note);
  drawPicture(note);
  listPiecesLeft();
}

/** @param {Partial<sql.Board>} parts @param {{note?: string, gesture?: unknown}} [how] */
function change(parts, { note, gesture } = {}) {
  undo.remember({ ...board, solution: shownSolution }, gesture);
  say("board-read-error", "");
  show({ ...board, placed: [], solution: 0, ...parts }, note);
}

/** A whole new puzzle. @param {Preset & Partial<sql.Board>} puzzle */
function load(puzzle) {
  field("mode-draw").checked = true;
  forgetPaste();
  queries.forget("Reading the text");
  change({ isCalendar: false, ...puzzle });
}

/** @param {import("./queries.js").Row} row */
function loadPasted(row) {
  const puzzle = puzzleOf(row);
  if (puzzle) change({ ...puzzle, isCalendar: false, solution: 1 });
  return puzzle ? "" : TOO_LARGE;
}

/** @param {number} solution */
function showSolution(solution) {
  dropChosen();
  board = { ...board, solution };
  if (!solution) shownSolution = 0;
  drawControls(solution ? `Looking for solution ${solution}…` : undefined);
  listPiecesLeft();
  drawPicture();
}

function hideSolution() {
  if (!board.solution) return;
  undo.remember({ ...board, solution: shownSolution });
  showSolution(0);
}

/** Gives each cell of the stroke the opposite of the first one's mark. @param {number} first */
function startPainting(first) {
  const mark = isFree(first) ? "#" : ".";
  /** @param {number} index */
  const paint = (index) => {
    const { cells } = board;
    if (cells[index] !== mark)
      change({ cells: cells.slice(0, index) + mark + cells.slice(index + 1) }, { gesture: paint });
  };
  return paint;
}

/** @param {number} index */
function choose(index) {
  if (isFree(index) && ![...chosen, ...indexesOf(board.placed.flat())].includes(index)) chosen.push(index);
  drawCells();
}

/** @param {number} index */
function press(index) {
  const others = board.placed.filter((piece) => !indexesOf(piece).includes(index));
  stroke = () => {};
  offered = [];
  moving.stop();
  if (!isLaying()) stroke = startPainting(index);
  else if (others.length < board.placed.length) change({ placed: others });
  else if (chosen.includes(index)) chosen = chosen.filter((other) => other !== index);
  else {
    hideSolution();
    stroke = choose;
  }
  stroke(index);
  drawControls();
}

/** @param {Cell[]} piece @param {string} [note] */
const lay = (piece, note) => change({ placed: [...board.placed, piece] }, { note });

/** Lays the chosen cells once they are a piece that no larger one contains. */
function tryChosen() {
  if (!chosen.length) return;
  work(moving, async (signal) => {
    const [{ places, piece }] = await queries.ask("Laying a piece", sql.fit(board, chosen), signal);
    if (places === "0") {
      dropChosen();
      drawControls("No piece that is left fits on those cells.");
    } else if (piece && places === "1") lay(JSON.parse(piece));
    else {
      offered = JSON.parse(piece || "[]");
      drawControls(piece ? "Press “Lay this piece”, or choose more cells for a larger one." : undefined);
    }
  });
}

function hint() {
  work(moving, async (signal) => {
    say("board-note", "Looking for a hint…");
    const [best] = await queries.ask("Hint", sql.hint(board), signal);
    if (!best) return say("board-note", "There is no hint: the board is full, or no solution is left.");
    const share = best.forced === "1" ? "Every solution has" : `${grouped(best.tilings)} of the solutions had`;
    lay(JSON.parse(best.cells), `${share} this ${isNamed(best.piece) ? best.piece : "piece"}.`);
  });
}

function stop() {
  for (const lane of [counting, moving, listing]) lane.stop();
  if (board.solution !== shownSolution) picturing.stop();
  giveUpCounts();
  if (board.solution === shownSolution) drawControls("Stopped.");
  else reportFailedMove("Stopped");
  element("recount").hidden = false;
  element("recount").focus();
  enable("recount", false);
  setTimeout(() => enable("recount", true), DOUBLE_CLICK_MS);
}

function changeMode() {
  dropChosen();
  if (isLaying()) hideSolution();
  drawControls();
  listPiecesLeft();
}

element("preset").append(...Object.keys(PRESETS).map((name) => make("option", {}, name)));
field("preset").onchange = () => field("preset").value && load({ ...PRESETS[field("preset").value], solution: 1 });
for (const id of ["mode-draw", "mode-lay"]) field(id).onchange = changeMode;
onClick("board-new", () => {
  load(openBoard(board.shape, board.pieces));
});
onClick("previous", () => showSolution(board.solution - 1));
onClick("next", () => showSolution(board.solution + 1));
onClick("hint", hint);
onClick("lay", () => lay(offered));
onClick("clear", () => (board.placed.length ? change({}) : hideSolution()));
onClick("board-save", () => grid.savePicture("board.svg"));
onClick("board-stop", stop);
onClick("recount", () => show(board));

let isOpen = false;

/** @type {import("./link.js").Tab} */
export const boards = {
  open() {
    isOpen = true;
    show(board);
  },
  restore(parts) {
    const linked = link.parse(parts);
    if (linked && isOpen) load(linked);
    else if (linked) {
      board = linked;
      this.open();
    }
    return linked !== null;
  },
  describe: () => link.describe(board),
};
