// Holds one SQLite connection, and answers each message of SQL with its tables and any error.

const MOST_ROWS = 1000;

const opened = import(new URL("wasm/index.js", import.meta.url).href)
  .then((module) => module.default())
  .then((sqlite3) => ({ sqlite3, db: new sqlite3.oo1.DB() }));

/** Prepares each statement once the one before has run, so SQLite alone says where they end. @param {any} sqlite3 @param {any} db @param {string} script */
function* statements({ capi, wasm }, db, script) {
  const text = wasm.allocCString(script);
  const [statement, tail] = wasm.allocPtr(2);
  try {
    for (let at = text; wasm.peek8(at); at = wasm.peekPtr(tail)) {
      db.checkRc(capi.sqlite3_prepare_v3(db.pointer, at, -1, 0, statement, tail));
      const prepared = wasm.peekPtr(statement);
      try {
        if (prepared) yield prepared;
      } finally {
        capi.sqlite3_finalize(prepared);
      }
    }
  } finally {
    wasm.dealloc(text);
    wasm.dealloc(statement);
  }
}

/** Every value is read as SQLite's own text, so no count passes through a Number. @param {any} sqlite3 @param {any} db @param {number} statement */
function tableOf({ capi }, db, statement) {
  const columns = Array.from({ length: capi.sqlite3_column_count(statement) }, (_, i) =>
    capi.sqlite3_column_name(statement, i),
  );
  const rows = [];
  let code = capi.sqlite3_step(statement);
  for (; code === capi.SQLITE_ROW && rows.length < MOST_ROWS; code = capi.sqlite3_step(statement)) {
    rows.push(columns.map((_, i) => capi.sqlite3_column_text(statement, i)));
  }
  if (code !== capi.SQLITE_ROW && code !== capi.SQLITE_DONE) db.checkRc(code);
  return { columns, rows, isCut: code === capi.SQLITE_ROW };
}

/** @param {string} script @returns {Promise<import("./database.js").Outcome>} */
async function run(script) {
  const tables = [];
  try {
    const { sqlite3, db } = await opened.catch(() => {
      throw new Error("SQLite could not start. Reload the page; it needs a browser with WebAssembly.");
    });
    for (const statement of statements(sqlite3, db, script)) {
      const table = tableOf(sqlite3, db, statement);
      if (table.columns.length) tables.push(table);
    }
    return { tables, error: "" };
  } catch (error) {
    return {
      tables,
      error: /** @type {Error} */ (error).message.replace(/^(SQLITE_\w+: )?sqlite3 result code \d+: /, ""),
    };
  }
}

addEventListener("message", async ({ data }) => postMessage(await run(data)));
