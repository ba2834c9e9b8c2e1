// The only way from a puzzle to an answer: a query that is shown as it is run.
import { Database } from "./database.js";
import { copyOnClick, element, make } from "./dom.js";

/** A column that is NULL reads as "". @typedef {Record<string, string>} Row */

const database = new Database();

/** @param {string} text */
export const quote = (text) => `'${text.replaceAll("'", "''").replaceAll("\0", "\ufffd")}'`;

export class Queries {
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #list = make("div", {});

  /** @param {string} id */
  constructor(id) {
    const heading = make(
      "h2",
      {},
      "The SQL behind it: paste it into sqlite3 after ",
      make("code", {}, ".load build/tiling"),
    );
    element(id).append(heading, this.#list);
  }

  /** @param {string[]} titles */
  forget(...titles) {
    for (const title of titles) this.#shown.get(title)?.remove();
  }

  /** @param {string} title @param {string} sql @param {AbortSignal} signal @returns {Promise<Row[]>} */
  async ask(title, sql, signal) {
    signal.throwIfAborted();
    const copy = make("button", { type: "button", ariaLabel: `Copy the query: ${title}` }, "Copy");
    copyOnClick(copy, () => sql);
    const text = make("pre", { tabIndex: 0 }, sql);
    const entry = make("div", { className: "query" }, make("div", { className: "row" }, title, copy), text);
    this.forget(title);
    this.#shown.set(title, entry);
    this.#list.append(entry);
    const [table] = await database.run(sql, signal);
    return (table?.rows ?? []).map((row) => Object.fromEntries(table.columns.map((name, i) => [name, row[i] ?? ""])));
  }
}
