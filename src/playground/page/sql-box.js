// The SQL tab. It has a connection of its own, so nothing typed here can change the other tabs' answers.
import { Database } from "./database.js";
import { element, enable, field, make, onClick, say } from "./dom.js";
import { Latest } from "./latest.js";
import { saveLink } from "./link.js";

const LONGEST_VALUE = 10000;
const EXAMPLE = `-- The domino tilings of a square
WITH sides(n) AS (VALUES (2), (4), (8), (12), (16))
SELECT n, boardcover(n, n, boardcover_rect(n, n), 'dominoes') AS tilings FROM sides;`;

const database = new Database(0);
const running = new Latest((message) => say("sql-error", message));
const text = field("sql-text");

/** @param {string | null} value */
function cell(value) {
  const isLong = value !== null && value.length > LONGEST_VALUE;
  return make("td", {}, isLong ? `${value.slice(0, LONGEST_VALUE)}… (${value.length} characters)` : (value ?? "NULL"));
}

/** @param {import("./database.js").Table} table */
function tableOf({ columns, rows, isCut }) {
  const caption = make("caption", {}, `${isCut ? "The first " : ""}${rows.length} row${rows.length === 1 ? "" : "s"}`);
  const head = make("tr", {}, ...columns.map((name) => make("th", {}, name)));
  return make("table", {}, caption, head, ...rows.map((row) => make("tr", {}, ...row.map(cell))));
}

/** @param {boolean} isRunning @param {string} status */
function showStatus(isRunning, status) {
  element("sql-stop").hidden = !isRunning;
  enable("sql-run", !isRunning);
  say("sql-status", status);
}

function run() {
  running.start(async (signal) => {
    element("sql-results").replaceChildren();
    showStatus(true, "Running…");
    try {
      const tables = await database.run(text.value, signal);
      element("sql-results").append(...tables.map(tableOf));
      showStatus(false, tables.length ? "" : "Done.");
    } catch (error) {
      showStatus(false, signal.aborted ? "Stopped. The next query starts with an empty database." : "");
      throw error;
    }
  });
}

onClick("sql-run", run);
onClick("sql-stop", () => running.stop());
text.oninput = saveLink;
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element("sql-run").click();
});

/** A link's SQL is shown, but runs only when asked. @type {import("./link.js").Tab} */
export const sqlBox = {
  open() {
    text.value = EXAMPLE;
  },
  restore(link) {
    running.stop();
    element("sql-results").replaceChildren();
    text.value = link.get("sql") ?? "";
    return true;
  },
  describe: () => ({ sql: text.value }),
};
