// The only way from a puzzle to an answer: a query that is shown as it is run.
import { Database } from "./database.js";
import { copyButton, element, make } from "./dom.js";

/** A column that is NULL reads as "". @typedef {Record<string, string>} Row */

// Laying out megabytes of a pasted file would freeze the page.
const LONGEST_SHOWN = 30000;
const TOO_HARD = "This needs more memory or time than the page has. Try a smaller puzzle, or fewer kinds of piece.";

const database = new Database();

/** @param {string} text */
export const quote = (text) => `'${text.replaceAll("'", "''").replaceAll("\0", "\ufffd")}'`;

/** The extension finds fault with the input. The message is its own. */
export class Invalid extends Error {}

/** @param {boolean} isLimit @param {string} message */
const errorOf = (isLimit, message) => (isLimit ? new Error(TOO_HARD) : new Invalid(message));

/** A score gives its error as a row. @param {Row} score */
export function checked(score) {
  if (score.status !== "ok") throw errorOf(score.status !== "invalid", score.error);
  return score;
}

/** For what the page needs to know, but is no answer. @param {string} sql @returns {Promise<Row[]>} */
export async function askQuietly(sql, signal = new AbortController().signal) {
  const { tables, failure } = await database.run(sql, signal);
  if (failure) throw errorOf(/\b(memory|time)_limit\b/.test(failure.message), failure.message);
  const [{ columns, rows }] = tables;
  return rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i] ?? ""])));
}

/** @type {Promise<unknown>} */
let lastInTurn = Promise.resolve();

/** For small questions that come in bursts. Each query that overlaps another starts a worker. @param {string} sql */
export function askInTurn(sql) {
  const rows = lastInTurn.then(() => askQuietly(sql));
  lastInTurn = rows.catch(() => {});
  return rows;
}

/** What the extension has against a query, or "". @param {string} sql */
export async function faultOf(sql) {
  try {
    await askInTurn(sql);
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

export class Queries {
  /** @type {Record<string, HTMLElement>} */
  #places;

  /** @param {string} id @param {string[]} titles of all the queries, in the order to show them */
  constructor(id, titles) {
    this.#places = Object.fromEntries(
      titles.map((title) => [title, make("div", { className: "query", hidden: true })]),
    );
    const help = make(
      "p",
      { className: "note" },
      "Run it in the SQL tab. For sqlite3, build the extension with ",
      make("code", {}, "make"),
      ", and start with ",
      make("code", {}, ".load build/tiling"),
    );
    element(id).append(make("h2", {}, "The SQL behind each answer"), help, ...Object.values(this.#places));
  }

  /** @param {string[]} titles */
  forget(...titles) {
    for (const title of titles) {
      this.#places[title].hidden = true;
      this.#places[title].replaceChildren();
    }
  }

  /** @param {string} title @param {string} sql */
  show(title, sql) {
    const copy = copyButton(`the query: ${title}`, sql);
    const shown = sql.length > LONGEST_SHOWN ? `${sql.slice(0, LONGEST_SHOWN)}… (Copy gives all of it)` : sql;
    this.#places[title].replaceChildren(make("div", { className: "row" }, title, copy), make("pre", {}, shown));
    this.#places[title].hidden = false;
  }

  /** @param {string} title @param {string} sql @param {AbortSignal} signal @returns {Promise<Row[]>} */
  async ask(title, sql, signal) {
    signal.throwIfAborted();
    this.show(title, sql);
    return askQuietly(sql, signal);
  }
}
