// Holds the sliding tab's state, and draws its cells and its note.
import { element, enable, say } from "./dom.js";
import { isOfCars, namesByCell, newGame, pieceOf } from "./game.js";
import { Grid } from "./grid.js";
import { Queries } from "./queries.js";
import { flat } from "./shape.js";
import { Store } from "./store.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./queries.js").Row} Row */
/**
 * What is on show besides the state.
 * @typedef {object} View
 * @property {string} note comes before the help
 * @property {Row[] | null} slides those that can be made now; null until they are known
 * @property {{name: string, first: number} | null} hint a car, and where its first cell should go
 */

/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

export const store = new Store(newGame({ n: 0, m: 0, layout: "" }));
export const grid = new Grid("domino-board", "The sliding pieces");
export const queries = new Queries("domino-queries", [
  "Fewest moves",
  "Positions",
  "Slides",
  "Picture",
  "New puzzle",
  "Reading the text",
]);

/** @type {View} */
export const view = { note: "", slides: null, hint: null };

/** The empty cell that a slide fills. @param {Game} game @param {Row} slide */
export function cellAhead(game, { domino, direction }) {
  const { first, last, step, back } = pieceOf(game, domino);
  return direction === back ? first - step : last + step;
}

/** @param {Game} game */
function drawCells(game) {
  const hasCars = isOfCars(game.layout);
  const names = namesByCell(game);
  const slides = view.slides ?? [];
  const ahead = slides.map((slide) => cellAhead(game, slide));
  grid.draw(flat(game.n, game.m), (index) => {
    const name = names[index];
    if (name === "#") return { kind: "covered", label: "a wall" };
    if (name === "." && !hasCars) return { kind: "covered", label: "the hole" };
    if (name === ".") {
      const arrows = slides.filter((_, i) => ahead[i] === index).map(({ direction }) => ARROWS[direction]);
      return { kind: "covered", label: "empty", text: arrows.join("") };
    }
    const label = `${hasCars ? "car" : "domino"} ${name}`;
    const hinted = name === view.hint?.name ? " hinted" : "";
    if (!slides.some(({ domino }) => domino === name)) return { kind: `covered${hinted}`, label };
    return { kind: `movable${hinted}`, label: `${label}, can slide` };
  });
}

/** @param {Game} game */
function helpFor(game) {
  if (view.hint) {
    const { first, step, back, forth } = pieceOf(game, view.hint.name);
    const distance = (view.hint.first - first) / step;
    return `Slide car ${view.hint.name} ${distance < 0 ? back : forth} by ${Math.abs(distance)}.`;
  }
  if (view.slides?.length === 0) return "Nothing can slide.";
  return isOfCars(game.layout)
    ? "Bring the orange car to the exit. Drag a lit car, or press the end towards which it should slide."
    : "Press a lit domino to slide it into the hole.";
}

/** @param {Partial<View>} parts */
export function show(parts) {
  Object.assign(view, parts);
  drawCells(store.state);
  say("domino-note", `${view.note} ${helpFor(store.state)}`.trim());
}

/** A hint lasts while its car alone moves, until that has arrived. @param {Game} game @param {Game} before */
function keepsHint(game, before) {
  const { name, first } = view.hint ?? {};
  if (!name || game.start !== before.start) return false;
  const others = (/** @type {Game} */ position) => namesByCell(position).join("").replaceAll(name, ".");
  return others(game) === others(before) && pieceOf(game, name).first !== first;
}

store.watch((game, before) => {
  const hasCars = isOfCars(game.layout);
  for (const part of document.querySelectorAll("[data-for]")) {
    if (part instanceof HTMLElement) part.hidden = (part.dataset.for === "cars") !== hasCars;
  }
  // Dominoes need no drag, and may fill the screen, so there a finger scrolls.
  element("domino-board").classList.toggle("draggable", hasCars);
  say("moves", String(game.moves));
  enable("domino-reset", game.moves > 0 || game.layout !== game.start);
  const hasMoved = game.layout !== before.layout || game.n !== before.n;
  show({ note: "", slides: hasMoved ? null : view.slides, hint: keepsHint(game, before) ? view.hint : null });
});
