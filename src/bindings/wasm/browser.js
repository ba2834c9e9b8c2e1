// The entry for browsers. Its imports are relative, so that it needs no bundler, and static, since Vite's default
// format for workers cannot be split.
import { extend } from "./extend.js";
import startSqlite from "./sqlite/index.mjs";

/**
 * Not compileStreaming, which refuses a server that does not know the type of a .wasm file.
 * @param {URL} url
 * @returns {Promise<ArrayBuffer>}
 */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`sqlite-tiling: cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * SQLite's own sqlite3InitModule, with the extension on every connection that is opened.
 * @type {typeof startSqlite}
 */
export default async function sqlite3InitModule(...options) {
  return extend(startSqlite(...options), download(new URL("tiling.wasm", import.meta.url)));
}
