// The queries about a board.
import { quote } from "./queries.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** `solution` is the ordinal on show, or 0. @typedef {import("./presets.js").Preset & {placed: Cell[][], solution: number}} Board */

/** @param {Board} board */
function shape({ rows }) {
  const size = `${rows.length}, ${rows[0].length}`;
  const text = rows.join("/");
  return `${size},\n  ${text.includes("#") ? quote(text) : `boardcover_rect(${size})`}`;
}
/** @param {Cell[][]} pieces */
const json = (pieces) => quote(JSON.stringify(pieces));
/** @param {Board} board */
const puzzle = (board) =>
  `${shape(board)},\n  ${quote(board.pieces)}${board.placed.length ? `,\n  ${json(board.placed)}` : ""}`;

/** @param {Board} board */
export const count = (board) => `SELECT tilings, why_none, error FROM boardcover_score(${puzzle(board)});`;

/** @param {Board} board */
export const distinct = (board) => `SELECT boardcover_distinct(${puzzle(board)}) AS different;`;

/** @param {Board} board */
export function picture(board) {
  // With one kind of piece, a colour for each kind would paint the whole board alike.
  const kinds =
    (board.solution || board.placed.length) && /,|omino/i.test(board.pieces) ? `,\n  ${quote(board.pieces)}` : "";
  if (!board.solution) return `SELECT boardcover_svg(${shape(board)},\n  ${json(board.placed)}${kinds}) AS svg;`;
  return `SELECT boardcover_svg(arg_h, arg_w, arg_rows_text, tiling${kinds}) AS svg
FROM boardcover_tilings(${puzzle(board)}) WHERE ordinal = ${board.solution};`;
}

/** @param {Board} board */
export const hint = (board) => `SELECT piece, cells, tilings, forced
FROM boardcover_placements(${puzzle(board)})
WHERE tilings > 0 ORDER BY share DESC, cells LIMIT 1;`;

/** The places that hold all these cells, and whether one holds no more. @param {Board} board @param {Cell[]} cells */
export const fit = (
  board,
  cells,
) => `SELECT count(*) AS places, max(json_array_length(cells) = ${cells.length}) AS is_piece
FROM boardcover_placements(${puzzle(board)})
WHERE ${cells.map((cell) => `instr(cells, '[${cell}]')`).join(" AND ")};`;

/** A contest file has numbers. Bare rows are measured here, and checked by the extension. @param {string} text */
export function read(text) {
  if (/\d/.test(text) || !text.trim()) return `SELECT * FROM boardcover_read(${quote(text)});`;
  const rows = text
    .replaceAll("…", "...")
    .split(/[\r\n/,;|]|\\n/)
    .filter((row) => /[^\s[\]]/.test(row));
  const w = rows[0]?.replace(/[\s"[\]]/g, "").length ?? 0;
  return `SELECT * FROM (SELECT ${rows.length} AS h, ${w} AS w, ${quote(text)} AS rows_text)
WHERE boardcover_canonical(h, w, rows_text) IS NOT NULL;`;
}
