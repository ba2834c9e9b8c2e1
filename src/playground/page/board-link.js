// A board as part of a link.
import { newBoard } from "./board.js";
import { dateOf } from "./calendar.js";
import { countIn, formatCells, parseCells, withoutEmpty } from "./link.js";
import { cut, fits, GRIDS, wraps } from "./shape.js";

/** @typedef {import("./board.js").Board} Board */

/** @param {Board} board */
export const describe = ({ shape, cells, pieces, placed, givens, solution, isLaying, isCalendar }) =>
  withoutEmpty({
    grid: shape.grid,
    layers: shape.depth > 1 && shape.depth,
    rows: cut(cells, shape.w).join("-").replaceAll("#", "x"),
    pieces,
    placed: formatCells(placed),
    givens,
    solution,
    calendar: isCalendar,
    mode: isLaying !== placed.length > 0 && (isLaying ? "lay" : "draw"),
  });

/** Null if the link is damaged. @param {URLSearchParams} link @returns {Board | null} */
export function parse(link) {
  const rows = (link.get("rows") ?? "").replaceAll("x", "#").split("-");
  const grid = link.get("grid") ?? "";
  const depth = grid === "cubes" ? Number(link.get("layers") ?? 1) : 1;
  const shape = { grid, h: rows.length / depth, w: rows[0].length, depth };
  const [solution, givens] = [countIn(link, "solution"), countIn(link, "givens")];
  const beyond = wraps(grid) ? Infinity : 0;
  const sides = [shape.h + (grid === "torus" ? beyond : 0), shape.w + beyond, ...(grid === "cubes" ? [depth] : [])];
  const placed = parseCells(link.get("placed") ?? "", sides);
  const isBoard =
    Object.hasOwn(GRIDS, grid) && fits(shape) && rows.every((row) => row.length === shape.w && /^[.#]+$/.test(row));
  if (!isBoard || !placed || Number.isNaN(solution) || !(givens <= placed.length)) return null;
  const cells = rows.join("");
  const isCalendar = link.has("calendar") && grid === "" && shape.w === 7 && dateOf(cells) !== null;
  const isLaying = link.has("mode") ? link.get("mode") === "lay" : placed.length > 0;
  return newBoard({ shape, cells, pieces: link.get("pieces") ?? "", placed, givens, solution, isLaying, isCalendar });
}
