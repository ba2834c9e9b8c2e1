// Serves the built page, runs each test in a fresh browser context, and prints the tally. ONLY=text picks tests by name.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import boards from "./boards.mjs";
import cars from "./cars.mjs";
import dominoes from "./dominoes.mjs";
import editing from "./editing.mjs";
import grids from "./grids.mjs";
import kept from "./kept-work.mjs";
import pasting from "./pasting.mjs";
import phone from "./phone.mjs";
import { repeatMissedClicks } from "./player.mjs";
import playing from "./playing.mjs";
import whole from "./whole-page.mjs";

const { BUILD, CHROMIUM, FIREFOX, ONLY = "" } = process.env;
const { chromium, firefox } = createRequire(resolve(BUILD, "browser/package.json"))("playwright-core");

const all = { ...boards, ...editing, ...kept, ...pasting, ...playing, ...grids, ...dominoes, ...cars, ...whole };
const MAIN_PATHS = [
  "the contest's samples",
  "dragging blocks and frees cells",
  "laying pieces, and a hint",
  "drawing on cubes, and a link to it",
  "pasting rows, and a contest file",
  "Rush Hour is solved by its hints, in the fewest moves",
  "the SQL box gives exact text for each statement",
  "the keyboard alone draws and lays",
  "a size that is too large changes nothing, and says so",
  "Ctrl+Z takes back a resize by the arrows, and Undo one solution",
  "a car is dragged, in one move",
];
const launchChromium = () => chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
const RUNS = {
  Chromium: { launch: launchChromium, options: { permissions: ["clipboard-read", "clipboard-write"] }, tests: all },
  phone: {
    launch: launchChromium,
    options: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
    tests: phone,
  },
  // This channel drives an unpatched Firefox, by WebDriver BiDi.
  Firefox: {
    launch: () => firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX }),
    options: {},
    tests: Object.fromEntries(MAIN_PATHS.map((name) => [name, all[name]])),
  },
};

async function runTest(browser, options, address, test) {
  const context = await browser.newContext(options);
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
    await repeatMissedClicks(page);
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

const chosenIn = (where) => Object.entries(RUNS[where].tests).filter(([name]) => `${where}: ${name}`.includes(ONLY));

/** Takes tests off the list until it is empty. */
async function runIn(where, address, waiting = chosenIn(where)) {
  const { launch, options } = RUNS[where];
  const browser = waiting.length ? await launch() : null;
  while (waiting.length) {
    const [name, test] = waiting.shift();
    try {
      await runTest(browser, options, address, test);
      passed++;
    } catch (error) {
      failed++;
      console.log(`FAIL ${where}: ${name}\n${error.message}\n${error.stack.match(/[\w-]+\.mjs:\d+/g)?.join(" ")}`);
    }
  }
  await browser?.close();
}

try {
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  // A test spends much of its time waiting, so two browsers run at once.
  const inChromium = chosenIn("Chromium");
  const runTheOthersFirst = async () => {
    await runIn("Firefox", address);
    await runIn("phone", address);
    await runIn("Chromium", address, inChromium);
  };
  await Promise.all([runIn("Chromium", address, inChromium), runTheOthersFirst()]);
} finally {
  server.kill();
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
