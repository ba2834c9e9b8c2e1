// Shows a board's counts, or why it has no tiling.
import * as sql from "./board-sql.js";
import { NO_REASON, queries, show, store } from "./board-view.js";
import { giveUpOn, say, sayCount } from "./dom.js";
import { Latest, settle } from "./latest.js";
import { checked } from "./queries.js";
import { indexOf } from "./shape.js";

/** @typedef {import("./board.js").Board} Board */

const COUNTS = ["count", "distinct"];

export const counting = new Latest(({ message }) => {
  say("board-error", message);
  giveUpOn(COUNTS);
});

/** @param {Board} board @param {import("./queries.js").Row} score */
function explain(board, { why_none, why_cell, why_colouring }) {
  const isFull = board.placed.flat().length === board.cells.replaceAll("#", "").length;
  if (why_none) {
    const subject = board.placed.length ? "No tiling keeps the pieces laid" : "No tiling exists";
    say("why", `${subject}: ${why_none}.${why_cell ? " That cell is marked." : ""}`);
    show({ reason: { cell: why_cell ? indexOf(board.shape, JSON.parse(why_cell)) : -1, colouring: why_colouring } });
  } else if (board.placed.length && isFull) say("solved", "Solved!");
  else if (board.placed.length) say("why", "These are the tilings that keep the pieces laid.");
}

/** @param {Board} board @param {AbortSignal} signal */
async function count(board, signal) {
  for (const id of COUNTS) sayCount(id, "…");
  for (const id of ["why", "solved", "board-error"]) say(id, "");
  queries.forget("Tilings", "Up to turns and flips");
  show({ reason: NO_REASON });
  await settle();
  const score = checked((await queries.ask("Tilings", sql.count(board), signal))[0]);
  sayCount("count", score.tilings);
  explain(board, score);
  // boardcover_distinct takes no placed pieces.
  if (board.placed.length) return giveUpOn(COUNTS);
  const [{ different }] = await queries.ask("Up to turns and flips", sql.distinct(board), signal);
  sayCount("distinct", different);
}

export function startCount() {
  store.watch((board) => counting.follow(sql.count(board), (signal) => count(board, signal)));
}
