// The queries about a sliding puzzle.
import { quote } from "./queries.js";

/** @typedef {import("./game.js").Position} Position */

// No position has more slides than this: two for each of 50 cars.
const MOST_SLIDES = 100;

/** @param {Position} position */
const puzzle = ({ n, m, layout }) => `${n}, ${m}, ${quote(layout)}`;

/** @param {Position} position */
export const picture = (position) => `SELECT domino_svg(${puzzle(position)}) AS svg;`;

/** The layout in the extension's own spelling. @param {Position} position */
export const respelled = (position) => `SELECT layout FROM domino_positions(${puzzle(position)}) WHERE ordinal = 0;`;

/** @param {Position} position */
export const slides = (position) => `SELECT domino, direction, layout FROM domino_positions(${puzzle(position)})
WHERE ordinal <= ${MOST_SLIDES} AND slides = 1;`;

/** @param {Position} position */
export const score = (position) => `SELECT reach, max_slides, status, error
FROM domino_score(${puzzle(position)});`;

/** @param {Position} position */
export const fewest = (position) => `SELECT moves, solution, status, error
FROM domino_score(${puzzle(position)});`;

/**
 * Its hole reaches at least a quarter of the cells that it could.
 * @param {number} n
 * @param {number} m
 * @param {number} seed
 */
export function random(n, m, seed) {
  const least = Math.ceil((Math.ceil(n / 2) * Math.ceil(m / 2)) / 4);
  return `SELECT domino_random(${n}, ${m}, ${seed}, ${least}) AS layout;`;
}
