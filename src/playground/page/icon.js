// A small picture of one piece.
import { makeSvg } from "./dom.js";
import { boxAround, viewBoxOf } from "./outline.js";
import { askInTurn, quote } from "./queries.js";
import { flat, rowsSql } from "./shape.js";

/** @typedef {import("./shape.js").Cell} Cell */
/**
 * `corners` has x and y in turn, from the point `at`.
 * @typedef {{at: number[], corners: number[], side?: string}} Face
 */

const LARGEST_PIXELS = 44;

/** The faces of a cell on each lattice, in pixels. @type {Record<string, (cell: Cell) => Face[]>} */
const FACES = {
  "": ([row, col]) => [{ at: [7 * col, 7 * row], corners: [0, 0, 7, 0, 7, 7, 0, 7] }],
  hexagons: ([row, col]) => [{ at: [8 * col + 4 * row, 7 * row], corners: [4, 0, 8, 2, 8, 7, 4, 9, 0, 7, 0, 2] }],
  triangles: ([row, col]) => [
    { at: [6 * col, 10 * row], corners: (row + col) % 2 ? [0, 0, 12, 0, 6, 10] : [6, 0, 12, 10, 0, 10] },
  ],
  cubes([row, col, layer]) {
    const at = [9 * col - 4 * layer, 9 * row + 4 * layer];
    return [
      { at, corners: [0, 0, 9, 0, 9, 9, 0, 9] },
      { at, corners: [0, 0, 4, -4, 13, -4, 9, 0], side: "top" },
      { at, corners: [9, 0, 13, -4, 13, 5, 9, 9], side: "right" },
    ];
  },
};

/** A piece that is too large for these has no picture. @type {Record<string, import("./shape.js").Shape>} */
const ROOMS = {
  "": flat(16, 16),
  cubes: { grid: "cubes", h: 6, w: 6, depth: 6 },
  hexagons: { ...flat(16, 16), grid: "hexagons" },
  triangles: { ...flat(12, 24), grid: "triangles" },
};

/** A cube hides those behind it, below it and to its left. @param {Cell} a @param {Cell} b */
const furthestFirst = (a, b) => a[2] - b[2] || b[0] - a[0] || a[1] - b[1];

/** @param {Face} face */
const pointsOf = ({ at, corners }) =>
  Array.from({ length: corners.length / 2 }, (_, i) => [at[0] + corners[2 * i], at[1] + corners[2 * i + 1]]);

/** @param {string} lattice @param {Cell[]} cells */
export function iconOf(lattice, cells) {
  const faces = cells.toSorted(furthestFirst).flatMap(FACES[lattice]);
  const box = boxAround(faces.flatMap(pointsOf));
  const scale = Math.min(1, LARGEST_PIXELS / Math.max(box.width, box.height));
  const frame = { class: "shape", viewBox: viewBoxOf(box), width: box.width * scale, height: box.height * scale };
  const polygons = faces.map((face) =>
    makeSvg("polygon", { class: face.side ?? "", points: pointsOf(face).join(" ") }),
  );
  return makeSvg("svg", frame, ...polygons);
}

/**
 * None for a family, or for what the extension does not take as a piece.
 * @param {string} lattice
 * @param {string} piece
 * @returns {Promise<Cell[]>}
 */
async function cellsOf(lattice, piece) {
  const room = ROOMS[lattice];
  const puzzle = `${room.h}, ${room.w}, ${rowsSql(room)}, ${quote(`${piece}:fixed`)}`;
  const [place] = await askInTurn(`SELECT cells FROM boardcover_placements(${puzzle}) LIMIT 1`).catch(() => []);
  return place ? JSON.parse(place.cells) : [];
}

/**
 * Puts the picture of a named or drawn piece at the start of an element.
 * @param {Element} holder
 * @param {string} lattice
 * @param {string} piece
 */
export async function addIcon(holder, lattice, piece) {
  const cells = await cellsOf(lattice, piece);
  if (cells.length) holder.prepend(iconOf(lattice, cells));
}
