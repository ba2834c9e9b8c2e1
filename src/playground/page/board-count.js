// Shows a board's counts, or why it has no tiling.
import * as sql from "./board-sql.js";
import { element, say, sayCount } from "./dom.js";

/** @param {string} text */
export function blankCounts(text) {
  for (const id of ["count", "distinct"]) say(id, text);
  say("why", "");
}

/** Marks the counts that will not arrive. */
export function giveUpCounts() {
  for (const id of ["count", "distinct"]) if (element(id).textContent === "…") say(id, "–");
}

/** @param {sql.Board} board @param {import("./queries.js").Queries} queries @param {AbortSignal} signal */
export async function showCounts(board, queries, signal) {
  const [score] = await queries.ask("Tilings", sql.count(board), signal);
  if (score.error) throw new Error(score.error);
  sayCount("count", score.tilings);
  if (score.why_none) say("why", `There is none: ${score.why_none}.`);
  else if (board.placed.length) say("why", "These are the tilings that keep the pieces laid.");
  // boardcover_distinct takes no placed pieces.
  if (board.placed.length) return;
  const [{ different }] = await queries.ask("Up to turns and flips", sql.distinct(board), signal);
  sayCount("distinct", different);
}
