// Serves the built page, runs each test in a fresh browser context, and prints the tally. ONLY=text picks tests by name.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import boards from "./boards.mjs";
import dominoes from "./dominoes.mjs";
import whole from "./whole-page.mjs";

const { BUILD, CHROMIUM, ONLY = "" } = process.env;
const { chromium } = createRequire(resolve(BUILD, "browser/package.json"))("playwright-core");

async function runTest(browser, address, test) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(20000);
  const faults = [];
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(address) || faults.push(request.url()),
  );
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  try {
    const page = await context.newPage();
    await page.goto(address);
    await test(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

const server = spawn(process.execPath, ["src/playground/serve.mjs", `${BUILD}/playground`, "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
let [passed, failed] = [0, 0];
try {
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  for (const [name, test] of Object.entries({ ...boards, ...dominoes, ...whole })) {
    if (!name.includes(ONLY)) continue;
    try {
      await runTest(browser, address, test);
      passed++;
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}\n${error.message}`);
    }
  }
  await browser.close();
} finally {
  server.kill();
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
