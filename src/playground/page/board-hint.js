// Lays the likeliest piece, or at a dead end says which pieces to take back.
import { indexesOf, withLaid } from "./board.js";
import * as sql from "./board-sql.js";
import { NO_MOVE, queries, show, store } from "./board-view.js";
import { grouped } from "./dom.js";
import { isNamed } from "./piece-list.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./shape.js").Cell} Cell */

/**
 * Keeps each piece in turn that still leaves a solution. Null if none is left by the level itself.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function wrongPieces(board, signal) {
  const isSolvable = async (/** @type {Cell[][]} */ placed) =>
    (await queries.ask("Hint", sql.anyTiling({ ...board, placed }), signal)).length > 0;
  const kept = board.placed.slice(0, board.givens);
  if (!(await isSolvable(kept))) return null;
  const wrong = [];
  for (const piece of board.placed.slice(board.givens)) {
    if (await isSolvable([...kept, piece])) kept.push(piece);
    else wrong.push(piece);
  }
  return wrong;
}

/** @param {Board} board @param {AbortSignal} signal */
async function explainDeadEnd(board, signal) {
  const wrong = await wrongPieces(board, signal);
  if (!wrong) return show({ note: "There is no hint: this puzzle has no solution." });
  if (!wrong.length) return show({ note: "There is no hint: the board is full." });
  const which = wrong.length === 1 ? "the marked piece" : `the ${wrong.length} marked pieces`;
  show({ note: `This is a dead end. Take back ${which}.`, blamed: indexesOf(board, wrong.flat()) });
}

/** @param {AbortSignal} signal */
export async function hint(signal) {
  const board = store.state;
  show({ ...NO_MOVE, note: "Looking for a hint…" });
  const [best] = await queries.ask("Hint", sql.hint(board), signal);
  if (!best) return explainDeadEnd(board, signal);
  const share = best.forced === "1" ? "Every solution has" : `${grouped(best.tilings)} of the solutions had`;
  store.change(withLaid(board, JSON.parse(best.cells)));
  show({ note: `${share} this ${isNamed(best.piece) ? best.piece : "piece"}.` });
}
