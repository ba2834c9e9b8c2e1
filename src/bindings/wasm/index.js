import { link } from "./link.js";

const isNode = globalThis.process?.versions?.node !== undefined && globalThis.process.type !== "renderer";

async function read(url) {
  if (isNode) return globalThis.process.getBuiltinModule("node:fs").promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`sqlite-tiling: cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

async function startSqlite(options) {
  const official = await (isNode ? import("./sqlite/node.mjs") : import("./sqlite/index.mjs"));
  return official.default(...options);
}

/** SQLite's own sqlite3InitModule, with the extension on every connection that is opened. */
export default async function sqlite3InitModule(...options) {
  const [sqlite3, module] = await Promise.all([
    startSqlite(options),
    read(new URL("tiling.wasm", import.meta.url)).then((bytes) => WebAssembly.compile(bytes)),
  ]);
  const code = sqlite3.capi.sqlite3_auto_extension(await link(sqlite3.wasm, module));
  if (code !== 0) throw new sqlite3.SQLite3Error(code, "sqlite-tiling: cannot register the extension");
  return sqlite3;
}
