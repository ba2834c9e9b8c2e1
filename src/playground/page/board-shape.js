// The controls for a board's grid and size.
import { element, field, make } from "./dom.js";
import { cellAt, cellCount, fits, GRIDS, indexOf, latticeOf, TOO_LARGE } from "./shape.js";

/** @typedef {import("./presets.js").Preset} Preset */
/** @typedef {import("./shape.js").Shape} Shape */

const SIDES = /** @type {const} */ (["h", "w", "depth"]);

/** @type {Record<string, string>} */
const FIRST_PIECES = { "": "L3", cubes: "L3", hexagons: "trihexes", triangles: "I2" };

/** Keeps the cells that both shapes have, and frees the new ones. @param {Preset} puzzle @param {Shape} shape @returns {Preset} */
function reshaped(puzzle, shape) {
  const old = puzzle.shape;
  const marks = Array.from({ length: cellCount(shape) }, (_, index) => {
    const [row, col, layer = 1] = cellAt(shape, index);
    return row <= old.h && col <= old.w && layer <= old.depth ? puzzle.cells[indexOf(old, [row, col, layer])] : ".";
  });
  const lattice = latticeOf(shape.grid);
  return {
    shape,
    cells: marks.join(""),
    pieces: lattice === latticeOf(old.grid) ? puzzle.pieces : FIRST_PIECES[lattice],
  };
}

/**
 * Returns the function that shows a shape.
 * @param {() => Preset} current
 * @param {(puzzle: Preset, gesture?: unknown) => void} onChange
 * @param {(message: string) => void} complain
 */
export function startShape(current, onChange, complain) {
  /** On the way to 12 a side is 1, so each key starts again from the board as it was. @type {Preset | null} */
  let beforeTyping = null;
  /** @type {Preset | null} */
  let typed = null;
  /** @param {Shape} shape */
  function show(shape) {
    for (const side of SIDES) {
      const input = field(`board-${side}`);
      if (Number(input.value) !== shape[side]) input.value = String(shape[side]);
    }
    field("board-grid").value = shape.grid;
    element("layers").hidden = shape.grid !== "cubes";
  }
  for (const side of SIDES) {
    const input = field(`board-${side}`);
    input.oninput = () => {
      const now = current();
      if (!beforeTyping || now.shape !== typed?.shape || now.cells !== typed.cells) beforeTyping = { ...now };
      const shape = { ...now.shape, [side]: Number(input.value) };
      if (!fits(shape)) return input.value && complain(TOO_LARGE);
      typed = reshaped(beforeTyping, shape);
      onChange(typed, beforeTyping);
    };
    input.onblur = () => {
      beforeTyping = null;
      show(current().shape);
    };
  }
  element("board-grid").append(...Object.entries(GRIDS).map(([value, name]) => make("option", { value }, name)));
  field("board-grid").onchange = () => {
    const grid = field("board-grid").value;
    const shape = { ...current().shape, grid, depth: grid === "cubes" ? 2 : 1 };
    onChange(reshaped(current(), fits(shape) ? shape : { ...shape, depth: 1 }));
  };
  return show;
}
