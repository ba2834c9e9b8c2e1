// A sliding game as part of a link.
import { carsOf, endsOf, isOfCars, layoutOfCars, newGame } from "./game.js";
import { countIn, formatCells, parseCells, withoutEmpty } from "./link.js";
import { fits, flat } from "./shape.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {string} layout */
const format = (layout) =>
  isOfCars(layout) ? carsOf(layout).rows.replaceAll("/", "-").replaceAll("#", "x") : formatCells(endsOf(layout));

/** @param {Game} game */
export const describe = ({ n, m, layout, start, moves, moved }) =>
  withoutEmpty({
    n,
    m,
    [isOfCars(layout) ? "cars" : "dominoes"]: format(layout),
    goal: carsOf(layout).goal,
    start: start !== layout && format(start),
    moves,
    moved,
  });

/**
 * These two give "" for a layout that is damaged.
 * @param {string} text
 * @param {number} n
 * @param {number} m
 * @param {string} goal
 */
function parseCars(text, n, m, goal) {
  const rows = text.replaceAll("x", "#").replaceAll("o", ".").split("-");
  const isLot = rows.length === n && rows.every((row) => row.length === m && /^[A-Za-z.#]+$/.test(row));
  return isLot && /^([A-Za-z]( [a-z]+)?)?$/.test(goal) ? layoutOfCars(goal, rows.join("/")) : "";
}

/** @param {string} text @param {number} n @param {number} m */
function parseDominoes(text, n, m) {
  const dominoes = parseCells(text, [n, m]);
  if (!dominoes?.every((ends) => ends.length === 2) || new Set(dominoes.flat().map(String)).size !== n * m - 1)
    return "";
  return JSON.stringify(dominoes.map((ends) => ends.flat()));
}

/** Null if the link is damaged. @param {URLSearchParams} link @returns {Game | null} */
export function parse(link) {
  const [n, m, moves] = ["n", "m", "moves"].map((key) => countIn(link, key));
  if (!fits(flat(n, m)) || Number.isNaN(moves)) return null;
  const now = link.get("cars") ?? link.get("dominoes") ?? "";
  const [layout, start] = [now, link.get("start") ?? now].map((text) =>
    link.has("cars") ? parseCars(text, n, m, link.get("goal") ?? "") : parseDominoes(text, n, m),
  );
  return layout && start ? newGame({ n, m, layout, start, moves, moved: link.get("moved") ?? "" }) : null;
}
