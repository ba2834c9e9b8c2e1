// The queries about a board.
import { quote } from "./queries.js";
import { namesOf, rowsSql } from "./shape.js";

/** @typedef {import("./shape.js").Cell} Cell */
/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {import("./board.js").Board} Board */

const SEVERAL_KINDS = /,|omino|soma|cubes|hexes|amonds/i;

/** @param {Board} board */
const bare = ({ shape, cells }) => `${shape.h}, ${shape.w},\n  ${rowsSql(shape, cells)}`;
/** @param {Cell[][]} pieces */
const json = (pieces) => quote(JSON.stringify(pieces));
/** @param {Board} board */
const puzzle = (board) =>
  `${bare(board)},\n  ${quote(board.pieces)}${board.placed.length ? `,\n  ${json(board.placed)}` : ""}`;

/** @param {Board} board */
export const count = (board) => `SELECT tilings, why_none, why_cell, why_colouring, status, error
FROM boardcover_score(${puzzle(board)});`;

/** @param {Board} board */
export const distinct = (board) => `SELECT boardcover_distinct_text(${puzzle(board)}) AS different;`;

/** @param {Board} board */
export function picture(board) {
  // With one kind of piece, a colour for each kind would paint the whole board alike.
  const kinds =
    (board.solution || board.placed.length) && SEVERAL_KINDS.test(board.pieces) ? `,\n  ${quote(board.pieces)}` : "";
  if (!board.solution) return `SELECT boardcover_svg(${bare(board)},\n  ${json(board.placed)}${kinds}) AS svg;`;
  return `SELECT boardcover_svg(arg_h, arg_w, arg_rows_text, tiling${kinds}) AS svg
FROM boardcover_tilings(${puzzle(board)}) WHERE ordinal = ${board.solution};`;
}

/** @param {Board} board */
export const solutionsBefore = (board) =>
  `SELECT count(*) AS earlier FROM boardcover_tilings(${puzzle(board)}) WHERE ordinal < ${board.solution};`;

/** @param {Board} board */
export const hint = (board) => `SELECT piece, cells, tilings, forced
FROM boardcover_placements(${puzzle(board)})
WHERE tilings > 0 ORDER BY share DESC, cells LIMIT 1;`;

/**
 * Each kind of piece, its place in the fewest layers and nearest the corner, how many are laid, and whether another
 * can be.
 * @param {Board} board
 */
export const piecesLeft = (board) => `SELECT piece, cells AS place,
  min(ifnull(cells ->> '$[#-1][2]', 0) * 1000 + (cells ->> '$[#-1][0]') + (cells ->> '$[#-1][1]')) AS sprawl,
  sum(instr(${json(board.placed)}, cells) > 0) AS laid,
  piece IN (SELECT piece FROM boardcover_placements(${puzzle(board)})) AS fits
FROM boardcover_placements(${puzzle({ ...board, placed: [] })})
GROUP BY piece;`;

/** The places that hold all these cells, and one that holds no more. @param {Board} board @param {number[]} indexes */
export function fit(board, indexes) {
  const holds = (/** @type {number} */ index) =>
    namesOf(board.shape, index)
      .map((cell) => `instr(cells, '[${cell}]')`)
      .join(" + ");
  return `SELECT count(*) AS places, min(iif(json_array_length(cells) = ${indexes.length}, cells, NULL)) AS piece
FROM boardcover_placements(${puzzle(board)})
WHERE ${indexes.map(holds).join(" AND ")};`;
}

/** @param {Board} board */
export const anyTiling = (board) => `SELECT picture FROM boardcover_tilings(${puzzle(board)}) LIMIT 1;`;

/**
 * A tiling that holds these pieces, and the cells that they leave. The board's pieces include I1.
 * @param {Board} board
 * @param {string} placed
 */
export function filledUp(board, placed) {
  const level = `${puzzle(board)}, ${quote(placed)}`;
  return `SELECT tiling, (SELECT json_group_array(cells -> 0) FROM boardcover_placements(${level})
  WHERE json_array_length(cells) = 1) AS uncovered
FROM boardcover_tilings(${level}) LIMIT 1;`;
}

/** A board that takes no work. @param {Shape} shape */
const noCells = ({ grid }) => `1, 1, '${grid && `${grid}:`}#'`;

/** An error unless this is a list of pieces for the grid. @param {Shape} shape @param {string} pieces */
export const checkPieces = (shape, pieces) => `SELECT boardcover(${noCells(shape)}, ${quote(pieces)});`;

/** An error unless the list has these pieces. @param {Shape} shape @param {string} pieces @param {string} sought */
export const checkAmong = (shape, pieces, sought) =>
  `SELECT copies FROM boardcover_tally(${noCells(shape)}, ${quote(pieces)}, ${quote(sought)});`;
