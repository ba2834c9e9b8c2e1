// Loads pasted puzzles, and lets the player choose among a file's cases.
import { field, make, onClick, say } from "./dom.js";
import { Latest } from "./latest.js";

/** @typedef {import("./queries.js").Row} Row */

/**
 * @param {string} prefix of the elements' ids
 * @param {(text: string, signal: AbortSignal) => Promise<Row[]>} read
 * @param {(row: Row) => string} load returns why it cannot, or ""
 */
export function startPaste(prefix, read, load) {
  const cases = field(`${prefix}-cases`);
  const errorId = `${prefix}-read-error`;
  const reading = new Latest((message) => say(errorId, message));
  onClick(`${prefix}-read`, () =>
    reading.start(async (signal) => {
      cases.hidden = true;
      const rows = await read(field(`${prefix}-text`).value, signal);
      cases.replaceChildren(...rows.map((_, i) => make("option", { value: String(i) }, `Case ${i + 1}`)));
      cases.hidden = rows.length < 2;
      const choose = () => say(errorId, rows.length ? load(rows[Number(cases.value)]) : "This text holds no puzzle.");
      cases.onchange = choose;
      choose();
    }),
  );
}
