// The controls for a board's grid and size.
import { puzzleKey, withGrid, withShape } from "./board.js";
import { show, store } from "./board-view.js";
import { element, field, option, say } from "./dom.js";
import { fits, GRIDS, TOO_LARGE } from "./shape.js";
import { bindField } from "./typing.js";

/** @param {"h" | "w" | "depth"} side */
function bindSide(side) {
  const input = field(`board-${side}`);
  return bindField(input, store, {
    textOf: ({ shape }) => String(shape[side]),
    read(text, board) {
      const shape = { ...board.shape, [side]: Number(text) };
      if (fits(shape)) return withShape(board, shape);
      return text || input.validity.badInput ? `The size is unchanged. ${TOO_LARGE}` : "";
    },
    errorId: "size-error",
  });
}

function changeGrid() {
  const before = store.state;
  store.change(withGrid(before, field("board-grid").value));
  const { pieces, shape, placed } = store.state;
  const changes = [
    pieces === before.pieces ? "" : `The pieces are now ${pieces || "L3"}.`,
    shape.depth < before.shape.depth ? "Only the first layer is left." : "",
    placed.length < before.placed.length ? "The pieces laid are taken back." : "",
  ].filter(Boolean);
  if (changes.length) show({ note: `${changes.join(" ")} Change the grid back to return to what you had.` });
}

export function startShape() {
  const refreshers = [bindSide("h"), bindSide("w"), bindSide("depth")];
  element("board-grid").append(...Object.entries(GRIDS).map(([value, name]) => option(value, name)));
  field("board-grid").onchange = changeGrid;
  store.watch((board, before) => {
    for (const refresh of refreshers) refresh();
    field("board-grid").value = board.shape.grid;
    element("layers").hidden = board.shape.grid !== "cubes";
    if (puzzleKey(board) !== puzzleKey(before)) say("size-error", "");
  });
}
