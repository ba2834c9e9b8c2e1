// The entry for Node.js, whose fetch cannot read files.
import { readFile } from "node:fs/promises";
import { extend } from "./extend.js";
import startSqlite from "./sqlite/node.mjs";

/**
 * SQLite's own sqlite3InitModule, with the extension on every connection that is opened.
 * @type {typeof import("./sqlite/index.mjs").default}
 */
export default async function sqlite3InitModule(...options) {
  return extend(startSqlite(...options), readFile(new URL("tiling.wasm", import.meta.url)));
}
