// The controls for a board's pieces: their list with supplies, the palette, the pad and the text.
import { withPieces } from "./board.js";
import * as sql from "./board-sql.js";
import { show, store } from "./board-view.js";
import { element, field, make, say } from "./dom.js";
import { addIcon } from "./icon.js";
import * as list from "./piece-list.js";
import { faultOf } from "./queries.js";
import { latticeOf } from "./shape.js";
import { startSketch } from "./sketch.js";
import { bindField } from "./typing.js";

/** @typedef {import("./board.js").Board} Board */

const POLYOMINOES = "I1 I2 I3 L3 I4 O4 T4 S4 L4 F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5".split(" ");

/** What the palette offers on each lattice. @type {Record<string, string[]>} */
const PALETTES = {
  "": [...POLYOMINOES, "tetrominoes", "pentominoes"],
  cubes: [...POLYOMINOES, "pentominoes", "soma", "tetracubes", "pentacubes"],
  hexagons: ["I1", "I2", "trihexes", "tetrahexes", "pentahexes"],
  triangles: ["I1", "I2", "triamonds", "tetriamonds", "pentiamonds", "hexiamonds", "heptiamonds"],
};
const MOST_LISTED = 200;
const SUPPLY_HELP = "How many: a number such as 2, a range such as 0-3, or any.";

/**
 * Why a piece or a family cannot join the list, or "".
 * @param {Board} board
 * @param {string} piece
 * @param {string} longer the list with it
 */
async function objectionTo({ shape, pieces }, piece, longer) {
  const fault = await faultOf(sql.checkPieces(shape, piece));
  if (fault || !pieces.trim() || (await faultOf(sql.checkPieces(shape, pieces)))) return fault;
  const name = list.isNamed(piece) ? piece : "That piece";
  if (!(await faultOf(sql.checkAmong(shape, pieces, piece))))
    return `${name} is in the list already. Change its number there.`;
  return (await faultOf(sql.checkPieces(shape, longer))) && `${name} overlaps what is in the list. Remove that first.`;
}

/** Quick presses take their turns, so that each is judged against the list that the last has left. */
let adding = Promise.resolve();

/** The pieces that are laid stay, since the list only grows. @param {string} piece */
function add(piece) {
  adding = adding.then(async () => {
    const board = store.state;
    const pieces = list.listOf([...list.itemsOf(board.pieces), ` ${piece}`]);
    const objection = await objectionTo(board, piece, pieces);
    if (store.state.pieces !== board.pieces || store.state.shape.grid !== board.shape.grid) return;
    if (!objection)
      store.change(board.pieces.trim() ? { pieces, solution: 0, uncut: null } : withPieces(store.state, pieces));
    say("supply-error", objection);
  });
}

/** @param {number} index */
function remove(index) {
  store.change(withPieces(store.state, list.listOf(list.itemsOf(store.state.pieces).toSpliced(index, 1))));
  element("more-pieces").focus();
}

/** @param {string} lattice @param {string} item @param {number} index */
function entry(lattice, item, index) {
  const label = list.labelOf(item);
  const input = make("input", { placeholder: "any", title: SUPPLY_HELP, ariaLabel: `Supply of ${label}` });
  const refresh = bindField(input, store, {
    textOf: ({ pieces }) => list.supplyOf(list.itemsOf(pieces)[index] ?? ""),
    read(text, board) {
      const items = list.itemsOf(board.pieces);
      const supply = list.readSupply(text);
      if (supply === null) return `The supply of ${label} is unchanged. ${SUPPLY_HELP}`;
      if (supply === list.supplyOf(items[index])) return {};
      return withPieces(board, list.listOf(items.with(index, list.withSupply(items[index], supply))));
    },
    errorId: "supply-error",
  });
  const button = make("button", { type: "button", ariaLabel: `Remove ${label}`, onclick: () => remove(index) }, "✕");
  const row = make("li", {}, label, input, button);
  addIcon(row, lattice, list.bodyOf(item));
  return { row, refresh };
}

/** @param {string} lattice @param {string[]} items */
function showList(lattice, items) {
  const entries = items.slice(0, MOST_LISTED).map((item, index) => entry(lattice, item, index));
  const rows = entries.map(({ row }) => row);
  if (items.length > MOST_LISTED) rows.push(make("li", {}, `The text below has ${items.length - MOST_LISTED} more. `));
  if (!items.length)
    rows.push(
      make("li", {}, PALETTES[lattice].includes("L3") ? "None chosen, so L3 is used. " : "Choose some pieces. "),
    );
  element("piece-list").replaceChildren(...rows);
  return entries.map(({ refresh }) => refresh);
}

/** @param {string} lattice @param {string} piece */
function offer(lattice, piece) {
  const button = make("button", { type: "button", ariaLabel: `Add ${piece}`, onclick: () => add(piece) }, piece);
  addIcon(button, lattice, piece);
  return button;
}

export function startPieces() {
  const chooser = /** @type {HTMLDetailsElement} */ (element("piece-chooser"));
  const showSketch = startSketch(add);
  const refreshText = bindField(field("pieces"), store, {
    textOf: ({ pieces }) => pieces,
    read: (text, board) => withPieces(board, list.withSuppliesRead(text)),
    errorId: "supply-error",
  });
  /** What the list was made for. It is left alone while only supplies change, since one may be being typed. */
  let listed = "";
  /** @type {(() => void)[]} */
  let refreshers = [];
  /** @type {string | null} */
  let offered = null;

  function showChooser() {
    const lattice = latticeOf(store.state.shape.grid);
    if (!chooser.open || lattice === offered) return;
    offered = lattice;
    showSketch(lattice);
    element("palette").replaceChildren(...PALETTES[lattice].map((piece) => offer(lattice, piece)));
  }

  chooser.ontoggle = showChooser;
  store.watch(({ shape, pieces, placed }, before) => {
    const [lattice, items] = [latticeOf(shape.grid), list.itemsOf(pieces)];
    const key = JSON.stringify([lattice, items.map(list.labelOf)]);
    if (key !== listed) refreshers = showList(lattice, items);
    listed = key;
    for (const refresh of [refreshText, ...refreshers]) refresh();
    showChooser();
    if (pieces === before.pieces) return;
    say("supply-error", "");
    const { earlier } = store;
    if (shape === earlier?.shape && pieces !== earlier.pieces && placed.length < earlier.placed.length) {
      show({ note: "With other pieces, those that were laid are taken back. Undo restores them." });
    }
  });
}
