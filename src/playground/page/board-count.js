// Shows a board's counts, or why it has no tiling, and the pieces that are left.
import * as sql from "./board-sql.js";
import { element, make, say, sayCount } from "./dom.js";
import { cellAt } from "./shape.js";

/** @typedef {import("./queries.js").Queries} Queries */

/** @param {string} text */
export function blankCounts(text) {
  for (const id of ["count", "distinct"]) sayCount(id, text);
  for (const id of ["why", "solved"]) say(id, "");
}

/** Marks the counts that will not arrive. */
export function giveUpCounts() {
  for (const id of ["count", "distinct"]) if (element(id).textContent === "…") say(id, "–");
}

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
  if (score.why_none) say("why", `There is none: ${score.why_none}.`);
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

/** @param {sql.Board} board @param {Queries} queries @param {AbortSignal} signal */
export async function showPiecesLeft(board, queries, signal) {
  const kinds = await queries.ask("Pieces left", sql.piecesLeft(board), signal);
  const groups = {
    "Left to lay": kinds.filter((kind) => kind.fits === "1"),
    "No room for": kinds.filter((kind) => kind.fits === "0" && kind.laid === "0"),
    Laid: kinds
      .filter((kind) => kind.laid !== "0")
      .map((kind) => ({ piece: kind.laid === "1" ? kind.piece : `${kind.piece} (${kind.laid})` })),
  };
  const lines = Object.entries(groups)
    .filter(([, group]) => group.length)
    .map(([title, group]) =>
      make("p", {}, make("strong", {}, `${title}: `), group.map((kind) => kind.piece).join(", ")),
    );
  element("pieces-left").replaceChildren(...lines);
}
