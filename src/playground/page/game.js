// The state of the sliding tab, and what its layout says of each cell. The extension has written every layout.
import { NOT_PASTED } from "./paste.js";
import { flat, indexOf } from "./shape.js";

/** `layout` is JSON for dominoes, and a picture for cars. @typedef {{n: number, m: number, layout: string}} Position */
/**
 * `moved` names the piece that slid last.
 * @typedef {Position & {start: string, moves: number, moved: string} & import("./paste.js").Pasted} Game
 */

const CARS = /^cars(?:\((.*)\))?:(.*)$/s;

/** @param {Position & Partial<Game>} position @returns {Game} */
export const newGame = (position) => ({ start: position.layout, moves: 0, moved: "", ...NOT_PASTED, ...position });

/** @param {string} layout */
export const isOfCars = (layout) => CARS.test(layout);

/** `goal` is "" unless the layout names one. @param {string} layout */
export function carsOf(layout) {
  const [, goal = "", rows = ""] = layout.match(CARS) ?? [];
  return { goal, rows };
}

/** @param {string} goal @param {string} rows */
export const layoutOfCars = (goal, rows) => `cars${goal && `(${goal})`}:${rows}`;

/** Each domino's two cells. @param {string} json @returns {number[][][]} */
export const endsOf = (json) =>
  JSON.parse(json).map((/** @type {number[]} */ ends) => [ends.slice(0, 2), ends.slice(2)]);

/** The same through all moves, and for any goal. @param {Game} game */
export const puzzleKey = ({ n, m, start }) => `${n} ${m} ${isOfCars(start) ? carsOf(start).rows : start}`;

/** Per cell: a domino's number, a car's letter, "." or "#". @param {Position} position @returns {string[]} */
export function namesByCell({ n, m, layout }) {
  if (isOfCars(layout)) return [...carsOf(layout).rows.replaceAll("/", "")];
  const names = Array(n * m).fill(".");
  for (const [i, ends] of endsOf(layout).entries()) {
    for (const cell of ends) names[indexOf(flat(n, m), cell)] = String(i + 1);
  }
  return names;
}

/**
 * A piece's first and last cell, the step from one of its cells to the next, and its two ways.
 * @param {Position} position
 * @param {string} name
 */
export function pieceOf(position, name) {
  const names = namesByCell(position);
  const [first, last] = [names.indexOf(name), names.lastIndexOf(name)];
  const isUpright = last - first >= position.m;
  const [back, forth] = isUpright ? ["up", "down"] : ["left", "right"];
  return { first, last, isUpright, step: isUpright ? position.m : 1, back, forth };
}

/**
 * As in Rush Hour, a car's slides in a row are one move.
 * @param {Game} game
 * @param {import("./queries.js").Row} slide
 * @returns {Partial<Game>}
 */
export function afterSlide(game, { domino, layout }) {
  if (!isOfCars(layout)) return { layout, moves: game.moves + 1 };
  return { layout, moved: domino, moves: game.moves + (domino === game.moved ? 0 : 1) };
}
