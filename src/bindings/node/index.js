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

function call(db, name) {
  if (typeof db?.prepare !== "function") {
    throw new TypeError("this needs an open database with a prepare method, such as better-sqlite3's");
  }
  try {
    db.prepare("SELECT tiling_version()");
  } catch {
    load(db); // only now, since the caller may have turned loading off
  }
  return Number(Object.values(db.prepare(`SELECT ${name}()`).get())[0]);
}

function createTables(db) {
  call(db, "tiling_create_tables");
}

function score(db) {
  return call(db, "tiling_score_stored");
}

module.exports = { createTables, getLoadablePath, load, score };
