// The SQL tab. It has a connection of its own, so nothing typed here can change the other tabs' answers.
import { Database } from "./database.js";
import { copyButton, counted, element, enable, field, make, onClick, say } from "./dom.js";
import { FUNCTIONS } from "./functions.js";
import { Latest } from "./latest.js";
import { explain } from "./sql-failure.js";
import { Store } from "./store.js";

const MOST_ROWS = 1000;
const [LONGEST_SHOWN, LONGEST_WITHOUT_COPY, LONGEST_UNBROKEN] = [10000, 40, 16];
const EXAMPLE = `-- The domino tilings of a square
WITH sides(n) AS (VALUES (2), (4), (8), (12), (16))
SELECT n, boardcover_text(n, n, boardcover_rect(n, n), 'dominoes') AS tilings FROM sides;`;

const store = new Store({ sql: EXAMPLE });
const database = new Database(0);
const running = new Latest(({ message }) =>
  showOutcome({ error: message, status: "The next query starts with an empty database." }),
);
const text = field("sql-text");

/** @param {string | null} value */
function cell(value) {
  if (value === null) return make("td", {}, "NULL");
  // A picture must keep its rows.
  const className = value.length > LONGEST_UNBROKEN && !value.includes("\n") ? "wraps" : "";
  const shown = value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}… (${value.length} characters)` : value;
  const copy = value.length > LONGEST_WITHOUT_COPY ? copyButton("this value", value) : "";
  return make("td", { className }, copy, shown);
}

/** @param {import("./database.js").Table} table */
function tableOf({ columns, rows, isCut }) {
  const caption = make("caption", {}, `${isCut ? "The first " : ""}${counted(rows.length, "row")}`);
  const head = make("tr", {}, ...columns.map((name) => make("th", {}, name)));
  return make("table", {}, caption, head, ...rows.map((row) => make("tr", {}, ...row.map(cell))));
}

/** @param {{tables?: import("./database.js").Table[], error?: string, status?: string}} outcome */
function showOutcome({ tables = [], error = "", status = "" }) {
  element("sql-results").replaceChildren(...tables.map(tableOf));
  say("sql-error", error);
  say("sql-status", status);
}

/** @param {AbortSignal} signal */
async function run(signal) {
  const { sql } = store.state;
  showOutcome({ status: "Running…" });
  const { tables, failure } = await database.run(sql, signal, MOST_ROWS);
  showOutcome(failure ? { tables, ...explain(sql, failure) } : { tables, status: tables.length ? "" : "Done." });
}

/** What the player has written stays, and is ended first. @param {string} example */
function addExample(example) {
  const { sql } = store.state;
  const own = sql === EXAMPLE || FUNCTIONS.some((other) => other[2] === sql) ? "" : sql.trim();
  store.amend({ sql: own ? `${own}${own.endsWith(";") ? "" : "\n;"}\n${example}` : example });
  text.scrollTop = text.scrollHeight;
  text.focus();
}

store.watch(({ sql }) => {
  if (text.value === sql) return;
  text.value = sql;
  if (running.status !== "running") showOutcome({});
});
running.onStatus = () => {
  element("sql-stop").hidden = running.status !== "running";
  enable("sql-run", running.status !== "running");
};
onClick("sql-run", () => running.start(run));
onClick("sql-stop", () => running.stop());
for (const [call, purpose, example] of FUNCTIONS) {
  const button = make("button", { type: "button", className: "copy" }, make("code", {}, call));
  button.onclick = () => addExample(example);
  element("functions").append(make("li", {}, button, purpose));
}
text.oninput = () => store.amend({ sql: text.value });
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element("sql-run").click();
});

/** A link's SQL is shown, but runs only when asked. @type {import("./tabs.js").Tab<{sql: string}>} */
export const sqlBox = {
  store,
  open: () => store.change({}),
  describe: ({ sql }) => ({ sql }),
  parse: (link) => ({ sql: link.get("sql") ?? "" }),
};
