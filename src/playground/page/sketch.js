// A small board on which the player draws a piece.
import { onClick } from "./dom.js";
import { Grid } from "./grid.js";
import { cellAt, cellCount, drawingOf, flat, indexOf } from "./shape.js";

/** @typedef {import("./shape.js").Shape} Shape */

/** @type {Record<string, Shape>} */
const PADS = {
  "": flat(6, 6),
  cubes: { grid: "cubes", h: 3, w: 3, depth: 3 },
  hexagons: { ...flat(5, 5), grid: "hexagons" },
  triangles: { ...flat(4, 9), grid: "triangles" },
};

/** @param {Shape} pad @param {number[]} indexes */
function cropped(pad, indexes) {
  const cells = indexes.map((index) => cellAt(pad, index));
  const along = (/** @type {number} */ axis) => cells.map((cell) => cell[axis] ?? 1);
  const first = [0, 1, 2].map((axis) => Math.min(...along(axis)));
  // A drawing's first triangle points up.
  if (pad.grid === "triangles" && (first[0] + first[1]) % 2) first[1]--;
  const [h, w, depth] = first.map((least, axis) => Math.max(...along(axis)) - least + 1);
  const shape = { grid: pad.grid, h, w, depth };
  const marks = Array(cellCount(shape)).fill(".");
  for (const cell of cells) {
    const moved = cell.map((number, axis) => number - first[axis] + 1);
    marks[indexOf(shape, moved)] = "#";
  }
  return drawingOf(shape, marks.join(""));
}

/** Returns the function that shows the pad for a lattice. @param {(drawing: string) => void} add */
export function startSketch(add) {
  let pad = PADS[""];
  /** @type {Set<number>} */
  const drawn = new Set();
  let isAdding = true;
  const grid = new Grid("sketch", "A piece of your own");
  const draw = () => grid.draw(pad, (index) => ({ kind: drawn.has(index) ? "chosen" : "free" }));
  /** @param {number} index */
  function mark(index) {
    if (isAdding) drawn.add(index);
    else drawn.delete(index);
    draw();
  }
  grid.listen({
    press(index) {
      isAdding = !drawn.has(index);
      mark(index);
    },
    drag: mark,
    release() {},
  });
  onClick("add-sketch", () => {
    if (drawn.size) add(cropped(pad, [...drawn]));
    drawn.clear();
    draw();
  });
  return (/** @type {string} */ lattice) => {
    pad = PADS[lattice];
    drawn.clear();
    draw();
  };
}
