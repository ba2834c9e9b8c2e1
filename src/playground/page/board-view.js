// Holds the boards tab's state, and draws its cells and its note.
import { indexesOf, newBoard, puzzleKey } from "./board.js";
import { CALENDAR } from "./calendar.js";
import { element, enable, field, say } from "./dom.js";
import { Grid } from "./grid.js";
import { FIRST_PRESET } from "./presets.js";
import { Queries } from "./queries.js";
import { cellAt } from "./shape.js";
import { Store } from "./store.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./shape.js").Cell} Cell */
/**
 * What is on show besides the state: answers about it, and a move that is only begun.
 * @typedef {object} View
 * @property {string} note stands in place of the help
 * @property {number[]} chosen the cells of the piece that is being laid
 * @property {Cell[]} offered those cells as a piece, if they are one that a larger piece could also hold
 * @property {number[]} blamed the cells of the pieces that a hint says to take back
 * @property {{cell: number, colouring: string}} reason for a count of 0
 * @property {number} solution the one in the picture, which trails the state's during a search
 */

export const store = new Store(newBoard({ ...FIRST_PRESET, solution: 1 }));
export const grid = new Grid("board", "The board");
export const queries = new Queries("board-queries", [
  "Tilings",
  "Up to turns and flips",
  "Picture",
  "Hint",
  "Laying a piece",
  "Pieces left",
  "Reading the text",
]);

export const NO_REASON = { cell: -1, colouring: "" };
export const NO_MOVE = { note: "", chosen: [], offered: [], blamed: [] };

/** @type {View} */
export const view = { ...NO_MOVE, reason: NO_REASON, solution: 0 };

/** @type {Record<string, (cell: Cell) => boolean>} */
const IS_DARK = {
  chessboard: ([row, col, layer = 1]) => (row + col + layer) % 2 === 1,
  rows: ([row]) => row % 2 === 1,
  columns: ([, col]) => col % 2 === 1,
};

/** @param {Board} board */
function drawCells(board) {
  const laid = new Set(indexesOf(board, board.placed.flat()));
  const blamed = new Set(view.blamed);
  const isDark = IS_DARK[view.reason.colouring];
  grid.draw(board.shape, (index) => {
    const text = board.isCalendar ? CALENDAR[index] : "";
    if (board.cells[index] === "#") return { kind: "blocked", text };
    if (view.chosen.includes(index)) return { kind: "chosen", text };
    if (blamed.has(index)) return { kind: "covered marked", text: "✕" };
    if (view.solution > 0 || laid.has(index)) return { kind: "covered" };
    if (index === view.reason.cell) return { kind: "free marked", text: text || "?" };
    return { kind: isDark?.(cellAt(board.shape, index)) ? "free dark" : "free", text };
  });
}

/** @param {Board} board */
function helpFor({ isLaying, isCalendar }) {
  if (isLaying) return "Drag over or press a piece's cells to lay it. Press a laid piece to take it back.";
  return isCalendar ? "Press a month or a day to choose the date." : "Drag over cells to block or free them.";
}

/** @param {Board} board */
function noteFor(board) {
  if (view.note) return view.note;
  if (board.solution && board.solution !== view.solution) return `Looking for solution ${board.solution}…`;
  return `${board.solution ? `Solution ${board.solution}. ` : ""}${helpFor(board)}`;
}

/** @param {Partial<View>} parts */
export function show(parts) {
  Object.assign(view, parts);
  const board = store.state;
  drawCells(board);
  say("board-note", noteFor(board));
  element("lay").hidden = view.offered.length === 0;
  element("solid-legend").hidden = board.shape.depth === 1 || !(view.solution || board.placed.length);
}

store.watch((board, before) => {
  field(board.isLaying ? "mode-lay" : "mode-draw").checked = true;
  enable("previous", board.solution > 1);
  enable("clear", board.placed.length > board.givens || board.solution > 0);
  const keepsPicture = board.solution > 0 && board.placed === before.placed && puzzleKey(board) === puzzleKey(before);
  show({ ...NO_MOVE, solution: keepsPicture ? view.solution : 0 });
});
