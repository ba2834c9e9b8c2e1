// The sliding tab: puts its parts together, and offers new dominoes and the levels of cars.
import { element, field, onClick, option, say } from "./dom.js";
import { isOfCars, newGame, puzzleKey } from "./game.js";
import { Latest } from "./latest.js";
import { startPaste } from "./paste.js";
import { LEVELS } from "./presets.js";
import { fits, flat, LONGEST_SIDE, TOO_LARGE } from "./shape.js";
import { counting, startCount } from "./sliding-count.js";
import { solving, startGoal } from "./sliding-goal.js";
import { describe, parse } from "./sliding-link.js";
import { open, read } from "./sliding-paste.js";
import { startPlay } from "./sliding-play.js";
import * as sql from "./sliding-sql.js";
import { queries, store } from "./sliding-view.js";
import { startStop } from "./stop.js";

/** @typedef {import("./game.js").Game} Game */

const DOMINOES = "Dominoes";

const making = new Latest(({ message }) => {
  say("domino-size-error", message);
  showLevel(store.state);
});

/** @param {Game} game */
function showLevel({ start }) {
  field("level").value = isOfCars(start)
    ? (Object.keys(LEVELS).find((name) => LEVELS[name] === start) ?? "")
    : DOMINOES;
}

/** @param {number} n @param {number} m @param {number} seed */
function makeDominoes(n, m, seed) {
  making.start(async (signal) => {
    if (!fits(flat(n, m))) throw new Error(TOO_LARGE);
    if (n % 2 === 0 || m % 2 === 0 || n * m === 1) throw new Error("Rows and columns must be odd, and not both 1.");
    const query = sql.random(n, m, seed);
    const [{ layout }] = await queries.ask("New puzzle", query, signal);
    store.change(newGame({ n, m, layout }));
    queries.show("New puzzle", query);
  });
}

const makeAnother = () =>
  makeDominoes(Number(field("domino-n").value), Number(field("domino-m").value), Math.ceil(Math.random() * 1e6));

startPlay();
startCount();
startGoal();
startPaste("domino", store, { read, open, keyOf: puzzleKey });
startStop("domino", [counting, solving]);

store.watch((game, before) => {
  making.cancel();
  showLevel(game);
  say("domino-size-error", "");
  if (!game.opened) queries.forget("Reading the text");
  if (puzzleKey(game) === puzzleKey(before)) return;
  queries.forget("New puzzle");
  // Dominoes need odd sides.
  field("domino-n").value = String(Math.min(game.n | 1, LONGEST_SIDE - 1));
  field("domino-m").value = String(Math.min(game.m | 1, LONGEST_SIDE - 1));
});
element("level").append(...[DOMINOES, ...Object.keys(LEVELS)].map((name) => option(name)));
field("level").onchange = () => {
  const layout = LEVELS[field("level").value];
  if (layout) store.change(newGame({ n: 6, m: 6, layout }));
  else makeAnother();
};
onClick("domino-new", makeAnother);

/** @type {import("./tabs.js").Tab<Game>} */
export const sliding = { store, open: () => makeDominoes(7, 9, 2), describe, parse };
