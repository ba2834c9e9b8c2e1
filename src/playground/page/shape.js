// A board's grid and size, and the two ways to name a cell: by its index in reading order, and as JSON does.

/**
 * `grid` is "" for flat squares, and `depth` is 1 but for cubes.
 * @typedef {{grid: string, h: number, w: number, depth: number}} Shape
 */
/** Row, column and, on cubes, layer. On a wrapped board it may lie beyond a seam. @typedef {number[]} Cell */

export const LONGEST_SIDE = 64;
// A longer piece can be laid by hand only where it goes at most once round.
const LONGEST_PIECE = 6;
export const TOO_LARGE = `The page draws from 1 to ${LONGEST_SIDE} rows and columns, and up to ${LONGEST_SIDE ** 2} cells. The SQL tab takes more.`;

/** @type {Record<string, string>} */
export const GRIDS = {
  "": "Squares",
  cylinder: "Cylinder",
  torus: "Torus",
  moebius: "Moebius strip",
  cubes: "Cubes",
  hexagons: "Hexagons",
  triangles: "Triangles",
};

/** The grid on which a board's pieces are drawn. @param {string} grid */
export const latticeOf = (grid) => (["cubes", "hexagons", "triangles"].includes(grid) ? grid : "");

/** @param {number} h @param {number} w @returns {Shape} */
export const flat = (h, w) => ({ grid: "", h, w, depth: 1 });

/** @param {string} grid */
export const wraps = (grid) => grid !== latticeOf(grid);

/** @param {Shape} shape */
export const cellCount = ({ h, w, depth }) => h * w * depth;

/** @param {Shape} shape */
export const shapeKey = ({ grid, h, w, depth }) => [grid, h, w, depth].join();

/** @param {Shape} shape */
export const fits = (shape) =>
  [shape.h, shape.w, shape.depth].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE) &&
  cellCount(shape) <= LONGEST_SIDE ** 2;

/** @param {Shape} shape @param {number} index @returns {Cell} */
export function cellAt({ grid, h, w }, index) {
  const line = Math.floor(index / w);
  const cell = [(line % h) + 1, (index % w) + 1];
  return grid === "cubes" ? [...cell, Math.floor(line / h) + 1] : cell;
}

/** @param {Shape} shape @param {Cell} cell */
export function indexOf({ grid, h, w }, [row, col, layer = 1]) {
  const isUpsideDown = grid === "moebius" && Math.floor((col - 1) / w) % 2 === 1;
  return ((layer - 1) * h + (isUpsideDown ? h - row : (row - 1) % h)) * w + ((col - 1) % w);
}

/**
 * Every name that a piece may have for this cell, on the board or beyond a seam.
 * @param {Shape} shape
 * @param {number} index
 */
export function namesOf(shape, index) {
  const { grid, h, w } = shape;
  const [row, col] = cellAt(shape, index);
  if (!wraps(grid)) return [cellAt(shape, index)];
  const laps = (/** @type {number} */ side) =>
    Array.from({ length: 1 + Math.ceil(LONGEST_PIECE / side) }, (_, lap) => lap);
  const across = laps(w).map((lap) => [grid === "moebius" && lap % 2 ? h + 1 - row : row, col + lap * w]);
  return grid === "torus" ? laps(h).flatMap((lap) => across.map(([r, c]) => [r + lap * h, c])) : across;
}

/** @param {string} text @param {number} length */
export const cut = (text, length) => text.match(new RegExp(`.{${length}}`, "g")) ?? [];

/** The rows and layers of these marks, one for each cell. @param {Shape} shape @param {string} cells */
export const drawingOf = ({ h, w }, cells) =>
  cut(cells, h * w)
    .map((layer) => cut(layer, w).join("/"))
    .join("|");

/** A board's rows_text, as SQL. @param {Shape} shape @param {string} [cells] all free if left out */
export function rowsSql(shape, cells = "") {
  const { grid, h, w, depth } = shape;
  const prefix = grid && `${grid}:`;
  if (cells.includes("#")) return `'${prefix}${drawingOf(shape, cells)}'`;
  if (grid === "cubes") return `boardcover_rect(${h}, ${w}, ${depth})`;
  return `${prefix && `'${prefix}' || `}boardcover_rect(${h}, ${w})`;
}
