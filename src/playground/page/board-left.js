// Shows the pieces that are left to lay.
import * as sql from "./board-sql.js";
import { queries, store } from "./board-view.js";
import { element, make, say } from "./dom.js";
import { iconOf } from "./icon.js";
import { Latest } from "./latest.js";
import { isNamed } from "./piece-list.js";
import { latticeOf } from "./shape.js";

/** @typedef {import("./queries.js").Row} Row */

// Whatever makes this fail also stops the count, which reports it.
export const listing = new Latest(() => say("pieces-left", ""));

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
async function list(board, signal) {
  const kinds = await queries.ask("Pieces left", sql.piecesLeft(board), signal);
  const chip = (/** @type {Row} */ { piece, place }) =>
    make("span", {}, iconOf(latticeOf(board.shape.grid), JSON.parse(place)), isNamed(piece) ? piece : "");
  /** @param {string} title @param {(kind: Row) => boolean} belongs */
  const line = (title, belongs) => {
    const chips = kinds.filter(belongs).map(chip);
    return chips.length ? make("p", { className: "row" }, make("strong", {}, title), ...chips) : "";
  };
  element("pieces-left").replaceChildren(
    line("Left to lay:", (kind) => kind.fits === "1"),
    line("No room for:", (kind) => kind.fits === "0" && kind.laid === "0"),
    line("Laid:", (kind) => kind.laid !== "0"),
  );
}

export function startPiecesLeft() {
  store.watch((board) => {
    if (board.isLaying && !board.solution)
      return listing.follow(sql.piecesLeft(board), (signal) => list(board, signal));
    listing.cancel();
    queries.forget("Pieces left");
    say("pieces-left", "");
  });
}
