// Holds one SQLite connection, and answers each message of SQL with its tables or an error.

const MOST_ROWS = 1000;

const opened = import(new URL("wasm/index.js", import.meta.url).href)
  .then((module) => module.default())
  .then((sqlite3) => ({ capi: sqlite3.capi, db: new sqlite3.oo1.DB() }));

/** @param {any} capi @param {string} sql */
function* statements(capi, sql) {
  let start = 0;
  // Quoted text is passed over here only to save time; SQLite decides where a statement ends.
  for (const match of sql.matchAll(/--.*|\/\*[\s\S]*?\*\/|"[^"]*"|'[^']*'|;/g)) {
    const text = match[0] === ";" && sql.slice(start, match.index + 1);
    if (!text || !capi.sqlite3_complete(text)) continue;
    yield text;
    start = match.index + 1;
  }
  if (sql.slice(start).trim()) yield sql.slice(start);
}

/** Every value is read as SQLite's own text, so no count passes through a Number. @param {string} script */
async function run(script) {
  const { capi, db } = await opened.catch(() => {
    throw new Error("SQLite could not start. Reload the page; it needs a browser with WebAssembly.");
  });
  const tables = [];
  for (const sql of statements(capi, script)) {
    /** @type {import("./database.js").Table} */
    const table = { columns: [], rows: [], isCut: false };
    const callback = (/** @type {{pointer: number}} */ statement) => {
      table.isCut = table.rows.length === MOST_ROWS;
      if (!table.isCut) table.rows.push(table.columns.map((_, i) => capi.sqlite3_column_text(statement.pointer, i)));
      return !table.isCut;
    };
    db.exec({ sql, rowMode: "stmt", columnNames: table.columns, callback });
    if (table.columns.length) tables.push(table);
  }
  return tables;
}

addEventListener("message", ({ data }) =>
  run(data).then(
    (tables) => postMessage({ tables }),
    (error) => postMessage({ error: String(error.message).replace(/^(SQLITE_\w+: )?sqlite3 result code \d+: /, "") }),
  ),
);
