// Says which statement of a script failed, and what has become of those before it.

const LONGEST_QUOTED = 60;
const BLANKS_AND_COMMENTS = /^(?:[\s;]|--.*|\/\*[\s\S]*?\*\/)*/;

const TRANSACTIONS = {
  open: "A transaction is still open: end it with COMMIT or ROLLBACK.",
  "rolled back": "The transaction that was open has been rolled back.",
  none: "",
};

/** @param {string} script @param {import("./database.js").Failure} failure */
export function explain(script, { message, done, ran, transaction }) {
  const rest = script.slice(ran.length).replace(BLANKS_AND_COMMENTS, "");
  const line = script.slice(0, script.length - rest.length).split("\n").length;
  const [start] = rest.split(/[\n;]/, 1);
  const quoted = start.length > LONGEST_QUOTED ? `${start.slice(0, LONGEST_QUOTED)}…` : start;
  const earlier = done === 1 ? "Statement 1" : `Statements 1 to ${done}`;
  const before = done
    ? `${earlier} ${transaction === "none" ? "took effect" : "ran"}, and no later one ran.`
    : "No other statement ran.";
  return {
    error: `Statement ${done + 1} failed, on line ${line}: ${quoted}\n${message}`,
    status: `${before} ${TRANSACTIONS[transaction]}`.trim(),
  };
}
