// A package with `exports` hides whatever they do not name, so this asks for each of its files.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import sqlite3InitModule from "sqlite-tiling-wasm";

const require = createRequire(import.meta.url);
const report = (name, isOk) => console.log(`${isOk ? "ok" : "FAIL"} ${name}`);

for (const subpath of ["index.js", "index"]) {
  const entry = await import(`sqlite-tiling-wasm/${subpath}`);
  report(`${subpath} is the entry for Node.js`, entry.default === sqlite3InitModule);
}

const byPath = await import("./node_modules/sqlite-tiling-wasm/index.js");
const db = new (await byPath.default()).oo1.DB();
report("the folder's index.js runs under Node.js", db.selectValue("SELECT boardcover(2, 3, '.../...')") === 2);

for (const file of readdirSync("node_modules/sqlite-tiling-wasm", { recursive: true })) {
  if (!extname(file) || file === "index.js") continue;
  report(`${file} can be imported`, require.resolve(`sqlite-tiling-wasm/${file}`).endsWith(file));
}
