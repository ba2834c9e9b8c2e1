// Shows how many positions a sliding puzzle can reach.
import { giveUpOn, say, sayCount } from "./dom.js";
import { Latest, settle } from "./latest.js";
import { checked } from "./queries.js";
import * as sql from "./sliding-sql.js";
import { queries, store } from "./sliding-view.js";

const COUNTS = ["reach", "furthest"];

export const counting = new Latest(({ message }) => {
  say("domino-error", message);
  giveUpOn(COUNTS);
});

/** @param {import("./game.js").Game} game @param {AbortSignal} signal */
async function count(game, signal) {
  for (const id of COUNTS) sayCount(id, "…");
  say("domino-error", "");
  queries.forget("Positions");
  await settle();
  const score = checked((await queries.ask("Positions", sql.score(game), signal))[0]);
  sayCount("reach", score.reach);
  sayCount("furthest", score.max_slides);
}

export function startCount() {
  store.watch((game) => counting.follow(sql.score(game), (signal) => count(game, signal)));
}
