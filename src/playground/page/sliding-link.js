// A sliding game as part of a link.
import { formatCells, parseCells } from "./link.js";
import { fits, flat } from "./shape.js";
import { endsOf, isOfCars } from "./sliding-sql.js";

/** @typedef {import("./sliding-sql.js").Game} Game */

/** @param {string} layout */
const format = (layout) =>
  isOfCars(layout)
    ? layout.slice("cars:".length).replaceAll("/", "-").replaceAll("#", "x")
    : formatCells(endsOf(layout));

/** @param {Game} game @returns {Record<string, string>} */
export function describe({ n, m, layout, start, moves }) {
  if (!layout) return {};
  const now = { n: String(n), m: String(m), [isOfCars(layout) ? "cars" : "dominoes"]: format(layout) };
  return moves ? { ...now, start: format(start), moves: String(moves) } : now;
}

/** These two give "" for a layout that is damaged. @param {string} text @param {number} n @param {number} m */
function parseCars(text, n, m) {
  const rows = text.replaceAll("x", "#").split("-");
  return rows.length === n && rows.every((row) => row.length === m) ? `cars:${rows.join("/")}` : "";
}

/** @param {string} text @param {number} n @param {number} m */
function parseDominoes(text, n, m) {
  const dominoes = parseCells(text, [n, m]);
  if (!dominoes?.every((ends) => ends.length === 2) || new Set(dominoes.flat().map(String)).size !== n * m - 1)
    return "";
  return JSON.stringify(dominoes.map((ends) => ends.flat()));
}

/** Null if the link is damaged. @param {URLSearchParams} link @returns {Game | null} */
export function parse(link) {
  const [n, m, moves] = ["n", "m", "moves"].map((key) => Number(link.get(key)));
  if (!fits(flat(n, m)) || !Number.isSafeInteger(moves) || moves < 0) return null;
  const now = link.get("cars") ?? link.get("dominoes") ?? "";
  const [layout, start] = [now, link.get("start") ?? now].map((text) =>
    (link.has("cars") ? parseCars : parseDominoes)(text, n, m),
  );
  return layout && start ? { n, m, layout, start, moves, moved: "" } : null;
}
