// Has the extension turn pasted text into boards.
import { indexesOf, newBoard, withGrid } from "./board.js";
import * as sql from "./board-sql.js";
import { queries, store } from "./board-view.js";
import { MOST_CASES, packOf, packOfOne } from "./paste.js";
import { itemsOf, listOf, withSupply } from "./piece-list.js";
import { askQuietly, Invalid, quote } from "./queries.js";
import { fits, GRIDS, indexOf, TOO_LARGE } from "./shape.js";
import { likelySizes } from "./sizes.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./queries.js").Row} Row */
/** @typedef {import("./shape.js").Cell} Cell */

const GRID_NAME = /^\s*([a-z]+)\s*:/i;

/** @param {string} rows */
function gridOf(rows) {
  const name = rows.match(GRID_NAME)?.[1].toLowerCase() ?? "";
  return Object.hasOwn(GRIDS, name) ? name : "";
}

/** Which error to show: a file has a line of sizes, or a header. @param {string} text */
const looksLikeFile = (text) => !text.trim() || /^[ \t]*\d+[^\S\n]+\d+\s*$/m.test(text) || /\b[hw]\b|rows/i.test(text);

/** Bare rows get the pieces that a change to their grid would. @param {string} text @returns {Row[]} */
function readingsOf(text) {
  const grid = gridOf(text);
  const body = text.replace(GRID_NAME, "").trim();
  const [firstLayer] = grid === "cubes" ? body.split(/\||\n\s*\n/, 1) : [body];
  const { pieces = "" } = withGrid(store.state, grid);
  return likelySizes(firstLayer).map(({ h, w }) => ({ h: String(h), w: String(w), rows_text: text, pieces }));
}

/**
 * A file's boards come with their pieces, by default the contest's.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function read(text, signal) {
  const query = `SELECT h, w, rows_text, ifnull(given_pieces, 'L3') AS pieces, given_placed AS placed,
  given_name AS name, count(*) OVER () AS total
FROM boardcover_read(${quote(text)}) LIMIT ${MOST_CASES};`;
  try {
    return packOf(await queries.ask("Reading the text", query, signal));
  } catch (error) {
    if (!(error instanceof Invalid) || looksLikeFile(text)) throw error;
    queries.forget("Reading the text");
    return packOfOne(readingsOf(text));
  }
}

/**
 * `placed` may be a picture, and the extension lists its pieces only as part of a tiling. With single cells to fill the
 * rest, and no supplies, there is always one.
 * @param {Board} board
 * @param {string} placed
 * @param {AbortSignal} signal
 */
async function givensOf(board, placed, signal) {
  const pieces = listOf([...itemsOf(board.pieces || "L3").map((item) => withSupply(item, "")), " I1"]);
  const [{ tiling, uncovered }] = await askQuietly(sql.filledUp({ ...board, pieces }, placed), signal);
  const isUncovered = new Set(indexesOf(board, JSON.parse(uncovered)));
  return JSON.parse(tiling).filter((/** @type {Cell[]} */ [cell]) => !isUncovered.has(indexOf(board.shape, cell)));
}

/** @param {Row} reading @param {AbortSignal} signal */
export async function open({ h, w, rows_text, pieces, placed }, signal) {
  // Tiled with single cells, a board comes back in one spelling, whichever it had.
  const query = `SELECT piece_picture FROM boardcover_tilings(${Number(h)}, ${Number(w)}, ${quote(rows_text)}, 'I1') LIMIT 1`;
  const [{ piece_picture }] = await askQuietly(query, signal);
  const cells = piece_picture.replaceAll("\n", "").replaceAll("I", ".");
  const grid = gridOf(rows_text);
  const shape = { grid, h: Number(h), w: Number(w), depth: cells.length / (Number(h) * Number(w)) };
  if (!fits(shape)) throw new Error(TOO_LARGE);
  const puzzle = { shape, cells, pieces };
  const givens = placed ? await givensOf(newBoard(puzzle), placed, signal) : [];
  return newBoard({ ...puzzle, placed: givens, givens: givens.length, solution: givens.length ? 0 : 1 });
}
