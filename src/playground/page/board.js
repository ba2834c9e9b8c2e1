// The state of the boards tab, and the ways from one state to the next.
import { NOT_PASTED } from "./paste.js";
import { cellAt, cellCount, fits, indexOf, latticeOf, shapeKey, wraps } from "./shape.js";

/** @typedef {import("./shape.js").Cell} Cell */
/** @typedef {import("./shape.js").Shape} Shape */
/**
 * @typedef {object} Play
 * @property {Shape} shape
 * @property {string} cells "." or "#" for each
 * @property {string} pieces
 * @property {Cell[][]} placed
 * @property {number} givens how many of the first placed pieces came with the level
 * @property {number} solution the ordinal to show, or 0
 * @property {boolean} isLaying
 * @property {boolean} isCalendar
 * @property {Board | null} uncut the board before a run of changes to its shape, each of which starts from it
 * @property {{pieces: Record<string, string>, depth: number}} spare what the other lattices had, for a return to them
 */
/** @typedef {Play & import("./paste.js").Pasted} Board */

/** @type {Record<string, string>} */
const FIRST_PIECES = { "": "L3", hexagons: "trihexes", triangles: "I2" };

/** @param {import("./presets.js").Preset & Partial<Board>} puzzle @returns {Board} */
export const newBoard = (puzzle) => ({
  placed: [],
  givens: 0,
  solution: 0,
  isLaying: Boolean(puzzle.placed?.length),
  isCalendar: false,
  uncut: null,
  spare: { pieces: {}, depth: 2 },
  ...NOT_PASTED,
  ...puzzle,
});

/** The same while only the player's own pieces change. @param {Board} board */
export const puzzleKey = ({ shape, cells, pieces, placed, givens }) =>
  JSON.stringify([shapeKey(shape), cells, pieces, placed.slice(0, givens)]);

/** @param {Board} board @param {Cell[]} cells */
export const indexesOf = ({ shape }, cells) => cells.map((cell) => indexOf(shape, cell));

/** @param {Board} board @param {(piece: Cell[], index: number) => boolean} stays */
export function keeping({ placed, givens }, stays) {
  const kept = placed.filter(stays);
  return {
    placed: kept.length === placed.length ? placed : kept,
    givens: placed.slice(0, givens).filter(stays).length,
    uncut: null,
  };
}

/** @param {Board} board @param {Cell[]} piece @returns {Partial<Board>} */
export const withLaid = (board, piece) => ({
  placed: [...board.placed, piece],
  solution: 0,
  isLaying: true,
  uncut: null,
});

/**
 * Takes back the pieces whose cells are now blocked.
 * @param {Board} board
 * @param {string} cells
 * @returns {Partial<Board>}
 */
export function withCells(board, cells) {
  const isOnFreeCells = (/** @type {Cell[]} */ piece) => indexesOf(board, piece).every((index) => cells[index] === ".");
  return { ...keeping(board, isOnFreeCells), cells, solution: 0 };
}

/** @param {Board} board @param {string} pieces @returns {Partial<Board>} */
export const withPieces = (board, pieces) =>
  pieces === board.pieces ? {} : { ...keeping(board, () => false), pieces, solution: 0 };

/**
 * Keeps the cells and the laid pieces that both shapes have room for.
 * @param {Board} board
 * @param {Shape} shape
 * @returns {Partial<Board>}
 */
export function withShape(board, shape) {
  const uncut = board.uncut ?? board;
  const old = uncut.shape;
  if (shapeKey(shape) === shapeKey(old)) {
    const { cells, placed, givens, solution, isCalendar } = uncut;
    return { shape: old, cells, placed, givens, solution, isCalendar, uncut: null };
  }
  const isWithin = (/** @type {Shape} */ { h, w, depth }, /** @type {Cell} */ [row, col, layer = 1]) =>
    row <= h && col <= w && layer <= depth;
  const marks = Array.from({ length: cellCount(shape) }, (_, index) => {
    const cell = cellAt(shape, index);
    return isWithin(old, cell) ? uncut.cells[indexOf(old, cell)] : ".";
  });
  const stays = (/** @type {Cell[]} */ piece) =>
    (shape.grid === old.grid || (old.grid === "" && wraps(shape.grid))) &&
    piece.every((cell) => isWithin(old, cell) && isWithin(shape, cell));
  return { ...keeping(uncut, stays), shape, cells: marks.join(""), solution: 0, isCalendar: false, uncut };
}

/**
 * Each lattice keeps its own pieces, and cubes keep their layers.
 * @param {Board} board
 * @param {string} grid
 * @returns {Partial<Board>}
 */
export function withGrid(board, grid) {
  const [from, to] = [latticeOf(board.shape.grid), latticeOf(grid)];
  const spare = {
    pieces: { ...board.spare.pieces, [from]: board.pieces },
    depth: from === "cubes" ? board.shape.depth : board.spare.depth,
  };
  const shape = { ...board.shape, grid, depth: to === "cubes" ? spare.depth : 1 };
  while (!fits(shape)) shape.depth--;
  // Flat pieces serve on cubes too.
  const pieces = spare.pieces[to] ?? FIRST_PIECES[to] ?? spare.pieces[""] ?? FIRST_PIECES[""];
  return { ...withShape(board, shape), pieces, spare };
}
