// Turns pasted text into a board.
import { measure } from "./paste.js";
import { quote } from "./queries.js";
import { fits } from "./shape.js";

const GRID_NAME = /^\s*([a-z]+)\s*:/i;

/** A file has a line with a board's size, or a CSV header. @param {string} text */
const isFile = (text) => !text.trim() || /^\s*\d+[ \t]+\d+\s*$/m.test(text) || /rows_text/i.test(text);

/** A file's boards come with their pieces, by default the contest's. Bare rows keep these. @param {string} text @param {string} pieces */
export function readQuery(text, pieces) {
  if (isFile(text)) {
    return `SELECT h, w, rows_text, ifnull(given_pieces, 'L3') AS pieces\nFROM boardcover_read(${quote(text)});`;
  }
  const body = text.replace(GRID_NAME, "").trim();
  const { h } = measure(/^\s*cubes/i.test(text) ? body.split(/\||\n\s*\n/)[0] : body);
  return `SELECT * FROM (SELECT ${h} AS h, ${measure(body).w} AS w, ${quote(text)} AS rows_text, ${quote(pieces)} AS pieces)
WHERE boardcover_svg(h, w, rows_text) IS NOT NULL;`;
}

/** The extension has checked the row. Null if it is too large to draw. @param {import("./queries.js").Row} row */
export function puzzleOf(row) {
  const grid = (row.rows_text.match(GRID_NAME)?.[1] ?? "").toLowerCase().replace("squares", "");
  const cells = row.rows_text.replaceAll("…", "...").replace(/[^.#]/g, "");
  const [h, w] = [Number(row.h), Number(row.w)];
  const shape = { grid, h, w, depth: cells.length / (h * w) };
  return fits(shape) ? { shape, cells, pieces: row.pieces } : null;
}
