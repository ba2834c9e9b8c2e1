// The boards tab: puts its parts together, and offers the presets.
import { newBoard, puzzleKey } from "./board.js";
import { counting, startCount } from "./board-count.js";
import { startDate } from "./board-date.js";
import { listing, startPiecesLeft } from "./board-left.js";
import { describe, parse } from "./board-link.js";
import { open, read } from "./board-paste.js";
import { searching, startPicture } from "./board-picture.js";
import { startPieces } from "./board-pieces.js";
import { moving, startPlay } from "./board-play.js";
import { startShape } from "./board-shape.js";
import { queries, store } from "./board-view.js";
import { element, field, onClick, option } from "./dom.js";
import { startPaste } from "./paste.js";
import { openBoard, PRESETS } from "./presets.js";
import { shapeKey } from "./shape.js";
import { startStop } from "./stop.js";

/** @typedef {import("./board.js").Board} Board */

/** @param {import("./presets.js").Preset} preset @param {Board} board */
const isOnShow = (preset, board) =>
  shapeKey(preset.shape) === shapeKey(board.shape) &&
  preset.pieces === board.pieces &&
  (preset.isCalendar ? board.isCalendar : preset.cells === board.cells);

startCount();
startPicture();
startPiecesLeft();
startPlay();
startShape();
startDate();
startPieces();
startPaste("board", store, { read, open, keyOf: puzzleKey });
startStop("board", [counting], [searching, moving, listing]);

store.watch((board) => {
  field("preset").value = Object.keys(PRESETS).find((name) => isOnShow(PRESETS[name], board)) ?? "";
  if (!board.opened) queries.forget("Reading the text");
});
element("preset").append(...Object.keys(PRESETS).map((name) => option(name)));
field("preset").onchange = () => store.change(newBoard({ ...PRESETS[field("preset").value], solution: 1 }));
onClick("board-new", () => store.change(newBoard(openBoard(store.state.shape, store.state.pieces))));

/** @type {import("./tabs.js").Tab<Board>} */
export const boards = { store, open: () => store.change({}), describe, parse };
