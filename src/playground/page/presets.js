// The puzzles that the page offers.
import { calendarCells, today } from "./calendar.js";
import { cellCount, flat } from "./shape.js";

/**
 * `cells` has "." or "#" for each.
 * @typedef {{shape: import("./shape.js").Shape, cells: string, pieces: string, isCalendar?: boolean}} Preset
 */

/** @param {import("./shape.js").Shape} shape @param {string} pieces @returns {Preset} */
export const openBoard = (shape, pieces) => ({ shape, cells: ".".repeat(cellCount(shape)), pieces });

/** @param {string[]} rows @param {string} pieces @returns {Preset} */
const drawn = (rows, pieces, grid = "") => ({
  shape: { ...flat(rows.length, rows[0].length), grid },
  cells: rows.join(""),
  pieces,
});

/** @param {number} count @param {string} row @returns {string[]} */
const repeat = (count, row) => Array(count).fill(row);

const RHOMBUS = Array.from({ length: 6 }, (_, row) => `${"#".repeat(row + 1)}${".".repeat(12)}${"#".repeat(5 - row)}`);

/** @type {Record<string, Preset>} */
export const PRESETS = {
  "BOARDCOVER, sample 1": drawn(["#.....#", "#.....#", "##...##"], "L3"),
  "BOARDCOVER, sample 2": drawn(["#.....#", "#.....#", "##..###"], "L3"),
  "BOARDCOVER, sample 3": drawn(["##########", ...repeat(6, "#........#"), "##########"], "L3"),
  "Pentominoes, 6 by 10": openBoard(flat(6, 10), "pentominoes*1"),
  "Calendar puzzle": {
    shape: flat(7, 7),
    cells: calendarCells(today()),
    pieces: "###/###*1, L5*1, N5*1, P5*1, U5*1, V5*1, Y5*1, Z5*1",
    isCalendar: true,
  },
  "Mutilated chessboard": drawn(["#.......", ...repeat(6, "........"), ".......#"], "I2"),
  "Dominoes, 14 by 14": openBoard(flat(14, 14), "I2"),
  "Dominoes on a torus": openBoard({ ...flat(6, 6), grid: "torus" }, "I2"),
  "Soma cube": openBoard({ grid: "cubes", h: 3, w: 3, depth: 3 }, "soma*1"),
  "Hexiamonds in a rhombus": drawn(RHOMBUS, "hexiamonds*1", "triangles"),
  "Tetrahexes, 4 by 7": openBoard({ ...flat(4, 7), grid: "hexagons" }, "tetrahexes*1"),
};

export const FIRST_PRESET = PRESETS["BOARDCOVER, sample 3"];

/** Rush Hour levels of 6 by 6. The last is from Michael Fogleman's database. @type {Record<string, string>} */
export const LEVELS = {
  "Rush Hour, 7 moves": "cars:.HHMGL/..JMGL/AAJ.DC/FFEEDC/BBB.DC/.II.KK",
  "Rush Hour, 15 moves": "cars:...CC./DDDEEB/AA..GB/KIIHG./K.FHLL/..F.JJ",
  "Rush Hour, 51 moves": "cars:GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF.",
};
