// A board as part of a link.
import { formatCells, parseCells } from "./link.js";
import { cut, fits, GRIDS, latticeOf } from "./shape.js";

/** @typedef {import("./board-sql.js").Board} Board */

/** @param {Board} board */
export const describe = ({ shape, cells, pieces, placed, solution, isCalendar }) => ({
  grid: shape.grid,
  layers: shape.depth > 1 ? String(shape.depth) : "",
  rows: cut(cells, shape.w).join("-").replaceAll("#", "x"),
  pieces,
  placed: formatCells(placed),
  solution: solution ? String(solution) : "",
  calendar: isCalendar ? "1" : "",
});

/** Null if the link is damaged. @param {URLSearchParams} link @returns {Board | null} */
export function parse(link) {
  const rows = (link.get("rows") ?? "").replaceAll("x", "#").split("-");
  const grid = link.get("grid") ?? "";
  const depth = grid === "cubes" ? Number(link.get("layers") ?? 1) : 1;
  const shape = { grid, h: rows.length / depth, w: rows[0].length, depth };
  const solution = Number(link.get("solution") ?? 0);
  const beyond = grid === latticeOf(grid) ? 0 : Infinity;
  const sides = [shape.h + (grid === "torus" ? beyond : 0), shape.w + beyond, ...(grid === "cubes" ? [depth] : [])];
  const placed = parseCells(link.get("placed") ?? "", sides);
  const isBoard =
    Object.hasOwn(GRIDS, grid) && fits(shape) && rows.every((row) => row.length === shape.w && /^[.#]+$/.test(row));
  if (!isBoard || !placed || !Number.isSafeInteger(solution) || solution < 0) return null;
  const isCalendar = link.has("calendar") && shape.h === 7 && shape.w === 7;
  return { shape, cells: rows.join(""), pieces: link.get("pieces") ?? "", placed, solution, isCalendar };
}
