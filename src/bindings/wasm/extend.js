// What the two entries share. `exports` in package.json gives node.js to Node.js, and browser.js to all else.
import { link } from "./link.js";

/** @import { Sqlite3Static } from "./sqlite/index.mjs" */

/**
 * Puts the extension on every connection that is opened. Takes promises, so that both modules load at once.
 * @param {Promise<Sqlite3Static>} starting SQLite
 * @param {Promise<BufferSource>} reading the bytes of tiling.wasm
 * @returns {Promise<Sqlite3Static>}
 */
export async function extend(starting, reading) {
  const [sqlite3, module] = await Promise.all([starting, reading.then(WebAssembly.compile)]);
  const code = sqlite3.capi.sqlite3_auto_extension(await link(sqlite3.wasm, module));
  if (code !== 0) throw new sqlite3.SQLite3Error(code, "sqlite-tiling: cannot register the extension");
  return sqlite3;
}
