const path = require("node:path");

function getLoadablePath() {
  const suffix = { darwin: "dylib", win32: "dll" }[process.platform] ?? "so";
  return path.join(__dirname, `tiling.${suffix}`);
}

function load(db) {
  if (typeof db?.loadExtension !== "function") {
    throw new TypeError("load() needs a database with a loadExtension method, such as better-sqlite3's");
  }
  db.loadExtension(getLoadablePath());
}

module.exports = { getLoadablePath, load };
