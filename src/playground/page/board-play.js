// Turns presses and strokes on the board into changes of it.
import { indexesOf, keeping, withCells, withLaid } from "./board.js";
import { pressDate } from "./board-date.js";
import { hint } from "./board-hint.js";
import * as sql from "./board-sql.js";
import { grid, NO_MOVE, queries, show, store, view } from "./board-view.js";
import { field, onClick } from "./dom.js";
import { Latest } from "./latest.js";
import { startUndo } from "./undo.js";

/** What a stroke does to each cell. @typedef {(index: number) => void} Stroke */

export const moving = new Latest(({ message }) => show({ note: message }));

/** @type {Stroke | null} */
let stroke = null;

/** Which laid piece covers a cell, or -1. @param {number} index */
const pieceAt = (index) => store.state.placed.findIndex((piece) => indexesOf(store.state, piece).includes(index));

/** Gives each cell the opposite of the first one's mark. @param {number} first @returns {Stroke} */
function painting(first) {
  const mark = store.state.cells[first] === "." ? "#" : ".";
  return function paint(index) {
    const { cells } = store.state;
    if (cells[index] === mark) return;
    store.change(withCells(store.state, cells.slice(0, index) + mark + cells.slice(index + 1)), paint);
  };
}

/** @type {Stroke} */
function choose(index) {
  if (store.state.cells[index] !== "." || pieceAt(index) >= 0 || view.chosen.includes(index)) return;
  show({ chosen: [...view.chosen, index] });
}

/** @param {number} piece */
function takeBack(piece) {
  if (piece < store.state.givens) show({ note: "That piece is given by the level, and stays." });
  else store.change({ ...keeping(store.state, (_, other) => other !== piece), solution: 0 });
}

/** @param {number} index */
function press(index) {
  const { isLaying, isCalendar } = store.state;
  stroke = null;
  moving.cancel();
  show({ ...NO_MOVE, chosen: view.chosen });
  if (!isLaying && isCalendar) pressDate(index);
  else if (!isLaying) stroke = painting(index);
  else if (pieceAt(index) >= 0) takeBack(pieceAt(index));
  else if (view.chosen.includes(index)) show({ chosen: view.chosen.filter((other) => other !== index) });
  else {
    store.change({ solution: 0 });
    stroke = choose;
  }
  stroke?.(index);
}

/** Lays the chosen cells once they are a piece that no larger one contains. @param {AbortSignal} signal */
async function tryChosen(signal) {
  const [{ places, piece }] = await queries.ask("Laying a piece", sql.fit(store.state, view.chosen), signal);
  if (places === "0") show({ ...NO_MOVE, note: "No piece that is left fits on those cells." });
  else if (piece && places === "1") store.change(withLaid(store.state, JSON.parse(piece)));
  else if (piece)
    show({ offered: JSON.parse(piece), note: "Press “Lay this piece”, or choose more cells for a larger one." });
}

function releaseChosen() {
  if (!view.chosen.length) return false;
  moving.cancel();
  show(NO_MOVE);
  return true;
}

/** Takes back the player's own pieces, and hides any solution. */
function clear() {
  const board = store.state;
  store.change({ ...keeping(board, (_, index) => index < board.givens), solution: 0 });
}

function changeMode() {
  const isLaying = field("mode-lay").checked;
  if (isLaying && store.state.solution) store.change({ isLaying, solution: 0 });
  else store.amend({ isLaying });
}

export function startPlay() {
  store.watch(({ placed }) => {
    moving.cancel();
    if (!placed.length) queries.forget("Hint", "Laying a piece");
  });
  grid.listen({
    press,
    drag: (index) => stroke?.(index),
    release() {
      if (view.chosen.length) moving.start(tryChosen);
    },
  });
  startUndo("undo", store, releaseChosen);
  for (const id of ["mode-draw", "mode-lay"]) field(id).onchange = changeMode;
  onClick("hint", () => moving.start(hint));
  onClick("lay", () => store.change(withLaid(store.state, view.offered)));
  onClick("clear", clear);
}
