// Shows a board's counts, or why it has no tiling, and the pieces that are left.
import * as sql from "./board-sql.js";
import { element, giveUpOn, make, say, sayCount } from "./dom.js";
import { cellAt, indexOf } from "./shape.js";

/** @typedef {import("./queries.js").Queries} Queries */

const COUNTS = ["count", "distinct"];
const REST = " This leaves out the pieces laid, and any that have only one possible place.";

/** The extension calls a piece with no name by its drawing. @param {string} piece */
export const isNamed = (piece) => !piece.includes("#");

/** @param {string} text */
export function blankCounts(text) {
  for (const id of COUNTS) sayCount(id, text);
  for (const id of ["why", "solved"]) say(id, "");
}

export const giveUpCounts = () => giveUpOn(COUNTS);

/** Whether a reason for a count of 0 speaks of this cell as dark. @param {string} why @param {sql.Board} board @param {number} index */
export function isDark(why, board, index) {
  const [row, col, layer = 1] = cellAt(board.shape, index);
  if (why.startsWith("coloured like a chessboard")) return (row + col + layer) % 2 === 1;
  if (why.startsWith("coloured in alternate rows")) return row % 2 === 1;
  return why.startsWith("coloured in alternate columns") && col % 2 === 1;
}

/** Returns the reason for a count of 0, or "". @param {sql.Board} board @param {Queries} queries @param {AbortSignal} signal */
export async function showCount(board, queries, signal) {
  const [score] = await queries.ask("Tilings", sql.count(board), signal);
  if (score.error) throw new Error(score.error);
  const isFull = board.placed.flat().length === board.cells.replaceAll("#", "").length;
  sayCount("count", score.tilings);
  if (score.why_none)
    say("why", `No tiling exists: ${score.why_none}.${/rest of|region left/.test(score.why_none) ? REST : ""}`);
  else if (board.placed.length && isFull) say("solved", "Solved!");
  else if (board.placed.length) say("why", "These are the tilings that keep the pieces laid.");
  return score.why_none;
}

/** @param {sql.Board} board @param {Queries} queries @param {AbortSignal} signal */
export async function showDistinct(board, queries, signal) {
  // boardcover_distinct takes no placed pieces.
  if (board.placed.length) return;
  const [{ different }] = await queries.ask("Up to turns and flips", sql.distinct(board), signal);
  sayCount("distinct", different);
}

/** @param {sql.Board} board @param {Queries} queries @param {import("./grid.js").Grid} grid @param {AbortSignal} signal */
export async function showPiecesLeft(board, queries, grid, signal) {
  const kinds = await queries.ask("Pieces left", sql.piecesLeft(board), signal);
  const cellsOf = (/** @type {string} */ json) =>
    JSON.parse(json).map((/** @type {number[]} */ cell) => indexOf(board.shape, cell));
  const icons = await Promise.all(kinds.map((kind) => grid.iconOf(cellsOf(kind.place))));
  signal.throwIfAborted();
  /** @param {string} title @param {(kind: import("./queries.js").Row) => boolean} belongs */
  const line = (title, belongs) => {
    const chips = kinds.flatMap((kind, i) =>
      belongs(kind) ? [make("span", {}, icons[i].cloneNode(true), isNamed(kind.piece) ? kind.piece : "")] : [],
    );
    return chips.length ? make("p", { className: "row" }, make("strong", {}, title), ...chips) : "";
  };
  element("pieces-left").replaceChildren(
    line("Left to lay:", (kind) => kind.fits === "1"),
    line("No room for:", (kind) => kind.fits === "0" && kind.laid === "0"),
    line("Laid:", (kind) => kind.laid !== "0"),
  );
}
