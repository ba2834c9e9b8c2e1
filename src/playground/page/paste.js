// Loads pasted puzzles, and lets the player choose among a file's cases.
import { counted, element, field, grouped, onClick, option, say } from "./dom.js";
import { Latest } from "./latest.js";
import { Invalid } from "./queries.js";

/** @typedef {import("./queries.js").Row} Row */
/**
 * `readings` has the arguments that the case may stand for, the likeliest first.
 * @typedef {{name?: string, readings: Row[]}} Case
 */
/** @typedef {{cases: Case[], total: number}} Pack */
/**
 * A tab's pasted file, and the case that was opened last, with its key.
 * @typedef {{pack: Pack | null, opened: {index: number, key: string} | null}} Pasted
 */

// A longer list would freeze the page.
export const MOST_CASES = 10000;

/** @type {Pasted} */
export const NOT_PASTED = { pack: null, opened: null };

/** @param {Row[]} readings @returns {Pack} */
export const packOfOne = (readings) => ({ cases: [{ readings }], total: 1 });

/** @param {Row[]} rows each with the `total` of the file @returns {Pack} */
export const packOf = (rows) => ({
  cases: rows.map((row) => ({ name: row.name, readings: [row] })),
  total: Number(rows[0]?.total ?? 0),
});

/**
 * If the extension takes no reading, it says what is wrong with the likeliest.
 * @template Result
 * @param {Case} pasted
 * @param {(reading: Row) => Promise<Result>} open
 */
async function firstThatOpens({ readings }, open) {
  const faults = [];
  for (const reading of readings) {
    try {
      return await open(reading);
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      faults.push(error);
    }
  }
  throw faults[0];
}

/** @param {string} prefix @param {Pack | null} pack */
function listCases(prefix, pack) {
  const { cases = [], total = 0 } = pack ?? {};
  const options = cases.map(({ name }, i) => option(String(i), name ? `${i + 1}. ${name}` : `Case ${i + 1}`));
  const none = Object.assign(option("", `Choose among ${counted(cases.length, "case")}`), { disabled: true });
  element(`${prefix}-cases`).replaceChildren(none, ...options);
  element(`${prefix}-pack`).hidden = !pack;
  const cut = `The list has the first ${grouped(String(cases.length))} of ${counted(total, "case")}. The SQL tab reads them all.`;
  say(`${prefix}-pack-note`, total > cases.length ? cut : "");
}

/**
 * @template {Pasted} State
 * @param {string} prefix of the elements' ids
 * @param {import("./store.js").Store<State>} store
 * @param {object} puzzles
 * @param {(text: string, signal: AbortSignal) => Promise<Pack>} puzzles.read
 * @param {(reading: Row, signal: AbortSignal) => Promise<State>} puzzles.open
 * @param {(state: State) => string} puzzles.keyOf is the same while the puzzle is
 */
export function startPaste(prefix, store, { read, open, keyOf }) {
  const select = field(`${prefix}-cases`);
  const [readError, caseError] = [`${prefix}-read-error`, `${prefix}-case-error`];
  const reading = new Latest(({ message }) => complain(readError, message));

  /** @param {string} id @param {string} message */
  function complain(id, message) {
    say(id, message);
    element(id).scrollIntoView({ block: "nearest" });
  }

  function showCase() {
    const { opened } = store.state;
    select.value = opened?.key === keyOf(store.state) ? String(opened.index) : "";
    for (const id of [readError, caseError]) say(id, "");
  }

  /** @param {Pack} pack @param {number} index @param {AbortSignal} signal */
  async function openCase(pack, index, signal) {
    const isListed = pack.total > 1 || Boolean(pack.cases[index].name);
    try {
      const state = await firstThatOpens(pack.cases[index], (reading) => open(reading, signal));
      store.change({ ...state, pack: isListed ? pack : null, opened: { index, key: keyOf(state) } });
      showCase();
      element(`${prefix}-play`).scrollIntoView({ block: "start" });
    } catch (error) {
      if (signal.aborted || !isListed) throw error;
      if (pack !== store.state.pack) store.change({ ...store.state, pack, opened: null });
      showCase();
      complain(caseError, `Case ${index + 1} is not shown. ${/** @type {Error} */ (error).message}`);
    }
  }

  onClick(`${prefix}-read`, () =>
    reading.start(async (signal) => {
      const pack = await read(field(`${prefix}-text`).value, signal);
      if (!pack.total) throw new Error("This text holds no puzzle.");
      await openCase(pack, 0, signal);
    }),
  );
  select.onchange = () => {
    const { pack } = store.state;
    if (pack) reading.start((signal) => openCase(pack, Number(select.value), signal));
  };
  store.watch((state, before) => {
    if (state.pack !== before.pack) listCases(prefix, state.pack);
    if (state.pack === before.pack && state.opened === before.opened && keyOf(state) === keyOf(before)) return;
    reading.cancel();
    showCase();
  });
}
