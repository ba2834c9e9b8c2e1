// The way out for a lot of cars: which car is meant, the fewest moves, and the hint.
import { counted, element, enable, field, giveUpOn, onClick, option, say, sayCount } from "./dom.js";
import { carsOf, isOfCars, layoutOfCars, namesByCell, pieceOf } from "./game.js";
import { Latest } from "./latest.js";
import { checked, Invalid } from "./queries.js";
import * as sql from "./sliding-sql.js";
import { queries, show, store } from "./sliding-view.js";

/** @typedef {import("./game.js").Game} Game */

export const solving = new Latest(({ message }) => {
  say("domino-error", message);
  giveUpOn(["fewest"]);
});

/** The first move of a shortest way out, such as "B+2". */
let bestMove = "";
let isSolved = false;

/** @param {string} move @param {boolean} isAtGoal */
function showWay(move, isAtGoal) {
  [bestMove, isSolved] = [move, isAtGoal];
  enable("domino-hint", move !== "");
  say("domino-solved", isAtGoal ? `Solved, in ${counted(store.state.moves, "move")}!` : "");
}

/** @param {Game} game */
function askForGoal(game) {
  const letters = [...new Set(namesByCell(game))].filter((name) => name !== "." && name !== "#").sort();
  const options = letters.flatMap((letter) => {
    const [back, forth] = pieceOf(game, letter).isUpright ? ["top", "bottom"] : ["left", "right"];
    return [option(letter, `${letter}, at the ${forth}`), option(`${letter} ${back}`, `${letter}, at the ${back}`)];
  });
  element("goal").replaceChildren(Object.assign(option("", "Choose"), { disabled: true }), ...options);
  field("goal").value = carsOf(game.layout).goal;
  element("goal-row").hidden = false;
}

/** @param {Game} game @param {AbortSignal} signal */
async function solve(game, signal) {
  sayCount("fewest", "…");
  say("domino-error", "");
  showWay("", false);
  // A lot that cannot be read gets a row with its status. So what raises without a limit is an unclear goal.
  const rows = await queries.ask("Fewest moves", sql.fewest(game), signal).catch((error) => {
    if (!(error instanceof Invalid)) throw error;
  });
  if (!rows) {
    giveUpOn(["fewest"]);
    show({ note: "Choose a car above, and it turns orange." });
    return askForGoal(game);
  }
  const { moves, solution } = checked(rows[0]);
  sayCount("fewest", moves || "no way");
  showWay(JSON.parse(solution || "[]")[0] ?? "", moves === "0");
}

function hint() {
  const name = bestMove[0];
  const { first, step } = pieceOf(store.state, name);
  show({ note: "", hint: { name, first: first + step * Number(bestMove.slice(1)) } });
}

function chooseGoal() {
  const { layout, start } = store.state;
  const withGoal = (/** @type {string} */ lot) => layoutOfCars(field("goal").value, carsOf(lot).rows);
  store.change({ layout: withGoal(layout), start: withGoal(start) });
}

export function startGoal() {
  store.watch((game, before) => {
    if (carsOf(game.layout).goal) askForGoal(game);
    else if (game.start !== before.start) element("goal-row").hidden = true;
    if (isOfCars(game.layout)) {
      solving.follow(sql.fewest(game), (signal) => solve(game, signal));
      return showWay(bestMove, isSolved);
    }
    solving.cancel();
    queries.forget("Fewest moves");
    showWay("", false);
  });
  field("goal").onchange = chooseGoal;
  onClick("domino-hint", hint);
}
