// The form of a link. All of it stands after the #, which no server sees.

/** @typedef {import("./shape.js").Cell} Cell */

/**
 * It starts with the length of the rest, since a link that is cut short may still describe some puzzle.
 * @param {string} rest
 */
export const addressOf = (rest) => new URL(`#length=${rest.length}&${rest}`, location.href).href;

/** Undoes addressOf. A link that is typed by hand has no length. @param {string} hash */
export function readLink(hash) {
  const link = new URLSearchParams(hash.replace(/^#/, ""));
  const length = link.get("length");
  link.delete("length");
  return { link, isWhole: length === null || (link.has("tab") && Number(length) === String(link).length) };
}

/** @param {Record<string, string | number | boolean>} parts @returns {Record<string, string>} */
export function withoutEmpty(parts) {
  const kept = Object.entries(parts).filter(([, value]) => value);
  return Object.fromEntries(kept.map(([key, value]) => [key, value === true ? "1" : String(value)]));
}

/** 0 if it is left out, and NaN unless it is a whole number. @param {URLSearchParams} link @param {string} key */
export function countIn(link, key) {
  const count = Number(link.get(key));
  return Number.isSafeInteger(count) && count >= 0 ? count : Number.NaN;
}

/** @param {Cell[][]} pieces */
export const formatCells = (pieces) => pieces.map((piece) => piece.map((cell) => cell.join(".")).join("_")).join("-");

/**
 * Undoes formatCells, or gives null.
 * @param {string} text
 * @param {number[]} sides the most for each number of a cell
 */
export function parseCells(text, sides) {
  const pieces = text
    ? text.split("-").map((piece) => piece.split("_").map((cell) => cell.split(".").map(Number)))
    : [];
  const isCell = (/** @type {Cell} */ cell) =>
    cell.length === sides.length && cell.every((number, axis) => number >= 1 && number <= sides[axis]);
  return pieces.flat().every(isCell) ? pieces : null;
}
