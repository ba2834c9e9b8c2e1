// The boards tab: holds the puzzle, and turns what the player does into changes of it.
import { blankCounts, giveUpCounts, showCounts } from "./board-count.js";
import * as sql from "./board-sql.js";
import { element, enable, field, make, onClick, say } from "./dom.js";
import { fits, Grid, LONGEST_SIDE, sameAs } from "./grid.js";
import { Latest } from "./latest.js";
import { formatCells, parseCells, saveLink } from "./link.js";
import { startPaste } from "./paste.js";
import { startPieces } from "./pieces.js";
import { CALENDAR, FIRST_PRESET, PRESETS } from "./presets.js";
import { Queries } from "./queries.js";

/** @typedef {import("./grid.js").Cell} Cell */

// A drag or a typed word makes many changes, and only the last needs an answer.
const SETTLE_MS = 120;
const TOO_LARGE = `The page draws from 1 to ${LONGEST_SIDE} rows and columns. The SQL tab takes larger boards.`;

/** @type {sql.Board} */
let board = { ...FIRST_PRESET, placed: [], solution: 1 };
/** The cells of the piece that is being laid. @type {Cell[]} */
let chosen = [];
/** What a drag does to each cell. @type {(cell: Cell) => void} */
let stroke = () => {};
/** The solution in the picture, which trails `board.solution` during a search. */
let shownSolution = 0;
let running = 0;

const queries = new Queries("board-queries", [
  "Tilings",
  "Up to turns and flips",
  "Picture",
  "Hint",
  "Laying a piece",
  "Reading the text",
]);
const counting = new Latest((message) => say("board-error", message));
const [picturing, moving] = [new Latest(reportFailedMove), new Latest(reportFailedMove)];
const grid = new Grid("board", "The board", { press, drag: (cell) => stroke(cell), release: tryChosen });
const showPieces = startPieces((pieces) => setPuzzle({ pieces }));

const isLaying = () => field("mode-lay").checked;
const isFree = (/** @type {Cell} */ [row, col]) => board.rows[row - 1][col - 1] === ".";
const settle = () => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

/** Runs a job that Stop can end. @param {Latest} lane @param {(signal: AbortSignal) => Promise<unknown>} job */
async function work(lane, job) {
  running++;
  element("board-stop").hidden = false;
  await lane.start(job);
  element("board-stop").hidden = --running === 0;
}

function drawCells() {
  const laid = new Set(board.placed.flat().map(String));
  grid.draw(board.rows.length, board.rows[0].length, (cell) => {
    const text = board.isCalendar ? CALENDAR[cell[0] - 1]?.[cell[1] - 1] : "";
    if (!isFree(cell)) return { kind: "blocked", text };
    if (shownSolution || laid.has(String(cell))) return { kind: "covered" };
    return { kind: chosen.some(sameAs(cell)) ? "chosen" : "free", text };
  });
}

/** @param {string} [note] */
function drawControls(note) {
  const help = isLaying()
    ? "Drag over or press a piece's cells to lay it. Press a laid piece to take it back."
    : "Drag over cells to block or free them.";
  say("board-note", note ?? (shownSolution ? `Solution ${shownSolution}. ${help}` : help));
  enable("previous", board.solution > 1);
  enable("undo", board.placed.length > 0);
  enable("clear", board.placed.length > 0 || board.solution > 0);
  drawCells();
  saveLink();
}

/** @param {string} [note] */
function drawPicture(note) {
  enable("board-save", false);
  work(picturing, async (signal) => {
    if (!board.solution && !board.placed.length) await settle();
    let [row] = await queries.ask("Picture", sql.picture(board), signal);
    if (!row) note = board.solution > 1 ? "There are no more solutions." : "There is no solution to show.";
    while (!row) {
      board.solution = Math.min(board.solution - 1, shownSolution);
      [row] = await queries.ask("Picture", sql.picture(board), signal);
    }
    shownSolution = board.solution;
    grid.showPicture(row.svg);
    enable("board-save", true);
    drawControls(note);
  });
}

/** @param {string} message */
function reportFailedMove(message) {
  if (!message) return;
  board.solution = shownSolution;
  drawControls(message);
}

function count() {
  blankCounts("…");
  element("recount").hidden = true;
  queries.forget("Tilings", "Up to turns and flips");
  work(counting, async (signal) => {
    try {
      await settle();
      await showCounts(board, queries, signal);
    } finally {
      if (!signal.aborted) giveUpCounts();
    }
  });
}

function dropChosen() {
  moving.stop();
  chosen = [];
  element("lay").hidden = true;
}

/** Every change of the puzzle passes here, which ends all work on the old one. @param {Partial<sql.Board>} change @param {string} [note] */
function setPuzzle(change, note) {
  if (change.rows || "pieces" in change || shownSolution) grid.showPicture("");
  board = { ...board, placed: [], solution: 0, ...change };
  shownSolution = 0;
  dropChosen();
  queries.forget("Picture", ...(change.placed?.length ? [] : ["Hint", "Laying a piece"]));
  field("board-h").value = String(board.rows.length);
  field("board-w").value = String(board.rows[0].length);
  const isThis = (/** @type {string} */ name) =>
    String(PRESETS[name].rows) === String(board.rows) && PRESETS[name].pieces === board.pieces;
  field("preset").value = Object.keys(PRESETS).find(isThis) ?? "";
  drawControls(note);
  count();
  drawPicture(note);
}

/** @param {import("./presets.js").Preset & Partial<sql.Board>} puzzle */
function load(puzzle) {
  queries.forget("Reading the text");
  showPieces(puzzle.pieces);
  setPuzzle({ isCalendar: false, ...puzzle });
}

/** @param {number} solution */
function showSolution(solution) {
  dropChosen();
  board.solution = solution;
  if (!solution) shownSolution = 0;
  drawControls(solution ? `Looking for solution ${solution}…` : undefined);
  drawPicture();
}

/** @param {Cell} cell @param {string} mark */
function paint([row, col], mark) {
  const line = board.rows[row - 1];
  if (line[col - 1] !== mark)
    setPuzzle({ rows: board.rows.with(row - 1, line.slice(0, col - 1) + mark + line.slice(col)) });
}

/** @param {Cell} cell */
function choose(cell) {
  if (isFree(cell) && ![...chosen, ...board.placed.flat()].some(sameAs(cell))) chosen.push(cell);
  drawCells();
}

/** @param {Cell} cell */
function press(cell) {
  stroke = () => {};
  moving.stop();
  if (!isLaying()) {
    const mark = isFree(cell) ? "#" : ".";
    stroke = (next) => paint(next, mark);
  } else if (board.placed.flat().some(sameAs(cell))) {
    setPuzzle({ placed: board.placed.filter((piece) => !piece.some(sameAs(cell))) });
  } else if (chosen.some(sameAs(cell))) {
    chosen = chosen.filter((other) => !sameAs(cell)(other));
    drawCells();
  } else {
    if (board.solution) showSolution(0);
    stroke = choose;
  }
  stroke(cell);
}

const layChosen = () => setPuzzle({ placed: [...board.placed, chosen] });

/** Lays the chosen cells once they are a piece that no larger one contains. */
function tryChosen() {
  element("lay").hidden = true;
  if (!chosen.length) return;
  work(moving, async (signal) => {
    const [{ places, is_piece }] = await queries.ask("Laying a piece", sql.fit(board, chosen), signal);
    if (places === "0") {
      dropChosen();
      drawControls("No piece that is left fits on those cells.");
    } else if (is_piece === "1" && places === "1") layChosen();
    else element("lay").hidden = is_piece !== "1";
  });
}

function hint() {
  work(moving, async (signal) => {
    say("board-note", "Looking for a hint…");
    const [best] = await queries.ask("Hint", sql.hint(board), signal);
    if (!best) return say("board-note", "There is no hint: the board is full, or no solution is left.");
    field("mode-lay").checked = true;
    const share = best.forced === "1" ? "Every solution has" : `${best.tilings} of the solutions had`;
    setPuzzle({ placed: [...board.placed, JSON.parse(best.cells)] }, `${share} this ${best.piece}.`);
  });
}

function stop() {
  for (const lane of [counting, picturing, moving]) lane.stop();
  giveUpCounts();
  reportFailedMove("Stopped.");
  element("recount").hidden = false;
  element("recount").focus();
}

function resize() {
  const [h, w] = ["board-h", "board-w"].map((id) => Number(field(id).value));
  if (!fits(h, w)) return say("board-note", TOO_LARGE);
  const rows = Array.from({ length: h }, (_, r) => (board.rows[r] ?? "").slice(0, w).padEnd(w, "."));
  setPuzzle({ rows, isCalendar: false });
}

/** @param {import("./queries.js").Row} pasted */
function loadPasted({ h, w, rows_text }) {
  if (!fits(Number(h), Number(w))) return TOO_LARGE;
  const cells = rows_text.replaceAll("…", "...").replace(/[^.#]/g, "");
  setPuzzle({ rows: cells.match(new RegExp(`.{${w}}`, "g")) ?? [], isCalendar: false });
  return "";
}

element("preset").append(...Object.keys(PRESETS).map((name) => make("option", {}, name)));
field("preset").onchange = () => field("preset").value && load(PRESETS[field("preset").value]);
for (const id of ["board-h", "board-w"]) field(id).onchange = resize;
for (const id of ["mode-draw", "mode-lay"]) field(id).onchange = () => showSolution(0);
onClick("previous", () => showSolution(board.solution - 1));
onClick("next", () => showSolution(board.solution + 1));
onClick("hint", hint);
onClick("lay", layChosen);
onClick("undo", () => setPuzzle({ placed: board.placed.slice(0, -1) }));
onClick("clear", () => (board.placed.length ? setPuzzle({}) : showSolution(0)));
onClick("board-save", () => grid.savePicture("board.svg"));
onClick("board-stop", stop);
onClick("recount", () => setPuzzle(board));
startPaste("board", (text, signal) => queries.ask("Reading the text", sql.read(text), signal), loadPasted);

/** @type {import("./link.js").Tab} */
export const boards = {
  open: () => load(board),
  restore(link) {
    const rows = (link.get("rows") ?? "").replaceAll("x", "#").split("-");
    const [h, w] = [rows.length, rows[0].length];
    const solution = Number(link.get("solution") ?? 0);
    const placed = parseCells(link.get("placed") ?? "", h, w);
    const isBoard = fits(h, w) && rows.every((row) => row.length === w && /^[.#]+$/.test(row));
    if (!isBoard || !placed || !Number.isSafeInteger(solution) || solution < 0) return false;
    field("mode-lay").checked ||= placed.length > 0;
    load({ rows, pieces: link.get("pieces") ?? "", placed, solution, isCalendar: link.has("calendar") });
    return true;
  },
  describe: () => ({
    rows: board.rows.join("-").replaceAll("#", "x"),
    pieces: board.pieces,
    placed: formatCells(board.placed),
    solution: board.solution ? String(board.solution) : "",
    calendar: board.isCalendar ? "1" : "",
  }),
};
