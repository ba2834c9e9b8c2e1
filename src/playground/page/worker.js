// Holds one SQLite connection, and answers each message of SQL with its tables and any failure; or with null if SQLite
// cannot start.

const opened = import(new URL("wasm/index.js", import.meta.url).href)
  .then((module) => module.default())
  .then((sqlite3) => ({ sqlite3, db: new sqlite3.oo1.DB() }))
  .catch(() => null);

/**
 * Prepares each statement once the one before has run, so SQLite alone says where they end.
 * @param {any} sqlite3
 * @param {any} db
 * @param {string} script
 */
function* statements({ capi, wasm }, db, script) {
  const text = wasm.allocCString(script);
  const [statement, tail] = wasm.allocPtr(2);
  try {
    for (let at = text; wasm.peek8(at); at = wasm.peekPtr(tail)) {
      db.checkRc(capi.sqlite3_prepare_v3(db.pointer, at, -1, 0, statement, tail));
      const prepared = wasm.peekPtr(statement);
      try {
        if (prepared) yield { prepared, end: wasm.peekPtr(tail) - text };
      } finally {
        capi.sqlite3_finalize(prepared);
      }
    }
  } finally {
    wasm.dealloc(text);
    wasm.dealloc(statement);
  }
}

/**
 * Every value is read as SQLite's own text, so no count passes through a Number.
 * @param {any} sqlite3
 * @param {any} db
 * @param {number} statement
 * @param {number} mostRows
 */
function tableOf({ capi }, db, statement, mostRows) {
  const columns = Array.from({ length: capi.sqlite3_column_count(statement) }, (_, i) =>
    capi.sqlite3_column_name(statement, i),
  );
  const rows = [];
  let code = capi.sqlite3_step(statement);
  for (; code === capi.SQLITE_ROW && rows.length < mostRows; code = capi.sqlite3_step(statement)) {
    rows.push(columns.map((_, i) => capi.sqlite3_column_text(statement, i)));
  }
  if (code !== capi.SQLITE_ROW && code !== capi.SQLITE_DONE) db.checkRc(code);
  return { columns, rows, isCut: code === capi.SQLITE_ROW };
}

/** @param {{sql: string, mostRows: number}} request @returns {Promise<import("./database.js").Outcome | null>} */
async function run({ sql, mostRows }) {
  const connection = await opened;
  if (!connection) return null;
  const { sqlite3, db } = connection;
  const isInTransaction = () => !sqlite3.capi.sqlite3_get_autocommit(db.pointer);
  const tables = [];
  let [done, bytesDone, wasInTransaction] = [0, 0, isInTransaction()];
  try {
    for (const { prepared, end } of statements(sqlite3, db, sql)) {
      const table = tableOf(sqlite3, db, prepared, mostRows);
      if (table.columns.length) tables.push(table);
      [done, bytesDone, wasInTransaction] = [done + 1, end, isInTransaction()];
    }
    return { tables };
  } catch (error) {
    const message = /** @type {Error} */ (error).message.replace(/^(SQLITE_\w+: )?sqlite3 result code \d+: /, "");
    const ran = new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode(sql).slice(0, bytesDone));
    const ended = wasInTransaction ? "rolled back" : "none";
    return { tables, failure: { message, done, ran, transaction: isInTransaction() ? "open" : ended } };
  }
}

addEventListener("message", async ({ data }) => postMessage(await run(data)));
