// Loads pasted puzzles, and lets the player choose among a file's cases.
import { element, field, make, onClick, say } from "./dom.js";
import { Latest } from "./latest.js";
import { inPlainWords } from "./words.js";

/** @typedef {import("./queries.js").Row} Row */

const ROW_END = /[\r\n/,;|]|\\n/;

/**
 * Returns the function that forgets the cases and errors, for when another puzzle comes.
 * @param {string} prefix of the elements' ids
 * @param {(text: string, signal: AbortSignal) => Promise<Row[]>} read
 * @param {(row: Row) => string} load returns why it cannot, or ""
 */
export function startPaste(prefix, read, load) {
  const cases = field(`${prefix}-cases`);
  const errorId = `${prefix}-read-error`;
  /** On a phone, the answers would cover it. @param {string} message */
  function complain(message) {
    say(errorId, message);
    if (message) element(errorId).scrollIntoView({ block: "nearest" });
  }
  /** @param {Row[]} rows @param {number} index */
  function choose(rows, index) {
    if (!rows.length) return complain("This text holds no puzzle.");
    const error = inPlainWords(rows[index].error || load(rows[index]));
    complain(error && rows.length > 1 ? `Case ${index + 1}: ${error}` : error);
  }
  const reading = new Latest((message) => complain(inPlainWords(message)));
  onClick(`${prefix}-read`, () =>
    reading.start(async (signal) => {
      cases.hidden = true;
      const rows = await read(field(`${prefix}-text`).value, signal);
      const nameOf = (/** @type {Row} */ row, /** @type {number} */ i) =>
        `Case ${i + 1}${row.error ? " (has a fault)" : ""}`;
      cases.replaceChildren(...rows.map((row, i) => make("option", { value: String(i) }, nameOf(row, i))));
      cases.hidden = rows.length < 2;
      cases.onchange = () => choose(rows, Number(cases.value));
      choose(rows, 0);
    }),
  );
  return () => {
    reading.stop();
    cases.hidden = true;
    complain("");
  };
}

/** Splits a pasted picture, and measures it by its most common row, so that an odd one gets the blame. @param {string} text */
export function measure(text) {
  const body = text.trim().replaceAll("…", "...");
  // On one line, blanks part the rows, unless they stand between all the cells.
  const rows = body
    .split(ROW_END.test(body) || !/\S\S/.test(body) ? ROW_END : /\s/)
    .map((row) => row.replace(/[\s"[\]]/g, ""))
    .filter(Boolean);
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const row of rows) counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
  const [[w] = [0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { h: rows.length, w };
}
