// bench.mjs FOLDER SHELL LIBRARY: times the open 21 by 20 board in WebAssembly and natively, on one thread each.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

const [folder, shell, library] = process.argv.slice(2);
const SQL = "SELECT boardcover(21, 20, boardcover_rect(21, 20))";
const RUNS = 5;

function best(name, count) {
  let seconds = Infinity;
  let answer;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    answer = count();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  console.log(`${name.padEnd(12)} ${seconds.toFixed(2)} s  ${answer}`);
  return seconds;
}

const { default: sqlite3InitModule } = await import(pathToFileURL(`${folder}/index.js`));
const db = new (await sqlite3InitModule()).oo1.DB();
const options = ["-batch", "-init", "/dev/null", ":memory:", `.load ${library}`, SQL];
const native = best("native", () => execFileSync(shell, options, { encoding: "utf8" }).trim());
const ours = best("WebAssembly", () => db.selectValue(SQL));
console.log(`WebAssembly takes ${(ours / native).toFixed(2)} times as long (the best of ${RUNS} runs each)`);
