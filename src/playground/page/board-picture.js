// Shows the picture of a board with its laid pieces or a solution, steps through the solutions, and saves it.
import * as sql from "./board-sql.js";
import { grid, queries, show, store, view } from "./board-view.js";
import { CALENDAR } from "./calendar.js";
import { enable, onClick } from "./dom.js";
import { Latest, settle } from "./latest.js";
import { askQuietly } from "./queries.js";

/** @typedef {import("./board.js").Board} Board */

/** Only a search takes long enough to offer Stop. */
export const searching = new Latest(({ message }) => {
  store.amend({ solution: view.solution });
  show({ note: message });
});
// Whatever makes this fail also stops the count, which reports it.
const drawing = new Latest(() => {});

/** The query of the solution on show, which need not be sought again. */
let found = "";

/** Quick presses may have passed over it. @param {Board} board @param {AbortSignal} signal */
async function goToLastSolution(board, signal) {
  const isOnShow = board.solution === view.solution + 1;
  const last = isOnShow ? view.solution : Number((await askQuietly(sql.solutionsBefore(board), signal))[0].earlier);
  store.amend({ solution: last });
  show({ note: last ? "There are no more solutions." : "There is no solution to show." });
}

/** @param {Board} board @param {AbortSignal} signal */
async function draw(board, signal) {
  const query = sql.picture(board);
  if (view.solution && query === found) {
    queries.show("Picture", query);
    return enable("board-save", true);
  }
  enable("board-save", false);
  if (!board.solution && !board.placed.length) await settle();
  const [row] = await queries.ask("Picture", query, signal);
  if (!row) return goToLastSolution(board, signal);
  found = query;
  grid.showPicture(row.svg);
  enable("board-save", true);
  show({ solution: board.solution });
}

function save() {
  const { cells, isCalendar } = store.state;
  grid.savePicture("board.svg", (index) => (isCalendar && cells[index] === "#" ? CALENDAR[index] : ""));
}

export function startPicture() {
  store.watch((board) => {
    const [lane, other] = board.solution ? [searching, drawing] : [drawing, searching];
    other.cancel();
    if (board.solution && !view.solution) lane.cancel();
    lane.follow(sql.picture(board), (signal) => draw(board, signal));
  });
  onClick("previous", () => store.change({ solution: store.state.solution - 1 }));
  onClick("next", () => store.change({ solution: store.state.solution + 1 }));
  onClick("board-save", save);
}
