// Turns presses and drags into slides. The extension says which slides there are, and where each leads.
import { enable, onClick, say } from "./dom.js";
import { afterSlide, isOfCars, namesByCell, pieceOf } from "./game.js";
import { Latest } from "./latest.js";
import * as sql from "./sliding-sql.js";
import { cellAhead, grid, queries, show, store, view } from "./sliding-view.js";
import { startUndo } from "./undo.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./queries.js").Row} Row */
/** The cell that was pressed, and the one under the pointer. @typedef {{from: number, to: number, game: Game}} Grip */

const looking = new Latest(({ message }) => say("domino-error", message));

/** @type {Grip | null} */
let grip = null;
/** What the player did before the slides were known. @type {((slides: Row[]) => void) | null} */
let waiting = null;

/** @param {(slides: Row[]) => void} action */
function withSlides(action) {
  if (view.slides) action(view.slides);
  else waiting = action;
}

/** @param {Game} game @param {AbortSignal} signal */
async function look(game, signal) {
  enable("domino-save", false);
  const [{ svg }] = await queries.ask("Picture", sql.picture(game), signal);
  const slides = await queries.ask("Slides", sql.slides(game), signal);
  grid.showPicture(svg);
  enable("domino-save", true);
  show({ slides });
  const action = waiting;
  waiting = null;
  action?.(slides);
}

/**
 * A car goes towards the end that is pressed, and an empty cell draws in its one comer.
 * @param {number} index
 * @param {Row[]} slides
 */
function tap(index, slides) {
  const game = store.state;
  const name = namesByCell(game)[index];
  if (name === "." || name === "#") {
    const comers = slides.filter((slide) => cellAhead(game, slide) === index);
    if (comers.length === 1) store.change(afterSlide(game, comers[0]));
    return;
  }
  const own = slides.filter(({ domino }) => domino === name);
  if (!isOfCars(game.layout)) {
    return own.length ? store.change(afterSlide(game, own[0])) : show({ note: `Domino ${name} cannot slide now.` });
  }
  const { first, last, back, forth } = pieceOf(game, name);
  if (index !== first && index !== last) return show({ note: `That is the middle of car ${name}.` });
  const way = index === first ? back : forth;
  const slide = own.find(({ direction }) => direction === way);
  if (slide) store.change(afterSlide(game, slide));
  else show({ note: `Car ${name} cannot slide ${way} now.` });
}

/** Slides the gripped piece towards the pointer, a cell at a time. @param {Grip} held @param {Row[]} slides */
function pull(held, slides) {
  const { from, to, game } = held;
  const name = namesByCell(game)[from];
  const { first, step, isUpright, back, forth } = pieceOf(game, name);
  const along = (/** @type {number} */ index) => (isUpright ? Math.floor(index / game.m) : index % game.m);
  const ahead = along(to) - along(from) - (pieceOf(store.state, name).first - first) / step;
  const slide = slides.find(({ domino, direction }) => domino === name && direction === (ahead < 0 ? back : forth));
  if (!ahead || !slide) return;
  // A piece that is dragged back to its place has made no move.
  store.change(slide.layout === game.layout ? game : afterSlide(store.state, slide), held);
  withSlides((next) => pull(held, next));
}

export function startPlay() {
  store.watch((game) => {
    waiting = null;
    looking.follow(sql.slides(game), (signal) => look(game, signal));
  });
  grid.listen({
    press(index) {
      grip = { from: index, to: index, game: store.state };
      waiting = null;
    },
    drag(index) {
      const held = grip;
      if (!held || held.game.start !== store.state.start) return;
      held.to = index;
      withSlides((slides) => pull(held, slides));
    },
    release(isTap) {
      const index = grip?.from;
      if (isTap && index !== undefined) withSlides((slides) => tap(index, slides));
    },
  });
  startUndo("domino-undo", store);
  onClick("domino-reset", () => store.change({ layout: store.state.start, moves: 0, moved: "" }));
  onClick("domino-save", () => grid.savePicture("sliding.svg"));
}
