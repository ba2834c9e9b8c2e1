// The queries about a sliding puzzle.
import { measure } from "./paste.js";
import { quote } from "./queries.js";

/** `layout` is JSON for dominoes, and a picture for cars. @typedef {{n: number, m: number, layout: string}} Position */

// No position has more slides than this: two for each of 50 cars.
const MOST_SLIDES = 100;

/** @param {Position} position */
const puzzle = ({ n, m, layout }) => `${n}, ${m}, ${quote(layout)}`;

/** @param {Position} position */
export const picture = (position) => `SELECT domino_svg(${puzzle(position)}) AS svg;`;

/** @param {Position} position */
export const slides = (position) => `SELECT domino, direction, layout FROM domino_positions(${puzzle(position)})
WHERE ordinal <= ${MOST_SLIDES} AND slides = 1;`;

/** @param {Position} position */
export const score = (position) => `SELECT reach, max_slides, moves, solution, error
FROM domino_score(${puzzle(position)});`;

/** Its hole reaches at least a quarter of the cells that it could. @param {number} n @param {number} m @param {number} seed */
export function random(n, m, seed) {
  const least = Math.ceil((Math.ceil(n / 2) * Math.ceil(m / 2)) / 4);
  return `SELECT domino_random(${n}, ${m}, ${seed}, ${least}) AS layout;`;
}

/** Reads the contest's input, or a picture. Rush Hour levels are often one word of 36 cells. @param {string} text */
export function read(text) {
  const level = text.match(/(?:^|[\s:])([A-Za-z.#]{36})(?:\s|$)/)?.[1];
  if (!level && (!text.trim() || /^\s*\d+\s+\d+/m.test(text) || /dominoes_json/i.test(text))) {
    return `SELECT n, m, dominoes_json AS layout, reach, error
FROM domino_read(${quote(text)}), domino_score(n, m, dominoes_json);`;
  }
  const body = level ?? text.replace(/^\s*cars\s*:/i, "");
  const { h, w } = level ? { h: 6, w: 6 } : measure(body);
  const layout = /^\s*cars/i.test(text) || /[^LRUD.\s/,;|]/.test(body) ? `cars:${body}` : body;
  return `SELECT arg_n AS n, arg_m AS m, layout FROM domino_positions(${puzzle({ n: h, m: w, layout })})
WHERE ordinal = 0;`;
}
