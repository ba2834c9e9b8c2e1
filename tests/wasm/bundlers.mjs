// Installs the packed WebAssembly package, and runs the manual's example in Chromium, in a page and in a worker: with
// no bundler, and through each bundler with the manual's settings. CHROMIUM names another path for the browser.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";

const { BUILD, CHROMIUM = "/usr/bin/chromium", PATH } = process.env;
const { chromium } = createRequire(resolve(BUILD, "browser/package.json"))("playwright-core");
const TOOLS = resolve(BUILD, "bundlers/node_modules");
const webpack = promisify(createRequire(import.meta.url)(join(TOOLS, "webpack")));
const PATIENCE_MS = 30000;

// The first block in that language under that heading of the manual.
function documented(heading, language) {
  const section = readFileSync("docs/clients.md", "utf8").split(`# ${heading}\n`)[1];
  return section.split(`\`\`\`${language}\n`)[1].split("```")[0];
}

const EXAMPLE = documented("WebAssembly", "js");
const OUTPUT = documented("WebAssembly", "text").trim().split("\n");
const VITE_CONFIG = { "vite.config.js": documented("Vite", "js") };

// A user's project: the page counts, and then starts a worker that counts.
const PROJECT = {
  "package.json": '{ "type": "module" }',
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
  "main.js": `${EXAMPLE}\nnew Worker(new URL("./worker.js", import.meta.url), { type: "module" });`,
  "worker.js": EXAMPLE,
};

const work = mkdtempSync(join(tmpdir(), "bundlers-"));
const installed = join(work, "installed");
const project = join(work, "project");

function run(command) {
  execSync(command, { cwd: project, env: { ...process.env, PATH: `${TOOLS}/.bin:${PATH}` }, stdio: "pipe" });
}

function write(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
}

// Each way prepares the project, and returns the arguments for Node.js that serve it.
const serve = (folder) => [resolve("src/playground/serve.mjs"), join(project, folder), "0"];

const ways = {
  "no bundler"() {
    cpSync(join(project, "node_modules/sqlite-tiling-wasm"), join(project, "wasm"), { recursive: true });
    for (const name of ["main.js", "worker.js"]) {
      write({ [name]: PROJECT[name].replace('"sqlite-tiling-wasm"', '"./wasm/index.js"') });
    }
    return serve(".");
  },
  esbuild() {
    run(`set -e\n${documented("esbuild", "sh")}cp index.html dist`);
    return serve("dist");
  },
  // The dev server's overlay shows this build's warnings and errors. The server itself takes too long to install.
  async webpack() {
    const output = { path: join(project, "dist") };
    const build = await webpack({ mode: "development", context: project, entry: "./main.js", output });
    if (build.hasWarnings() || build.hasErrors()) throw new Error(build.toString("errors-warnings"));
    write({ "dist/index.html": PROJECT["index.html"].replace('type="module"', "defer") });
    return serve("dist");
  },
};

for (const name of ["vite7", "vite8"]) {
  const vite = join(TOOLS, name, "bin/vite.js");
  const build = (files) => {
    write(files);
    run(`node "${vite}" build`);
    return serve("dist");
  };
  ways[`${name} build`] = () => build(VITE_CONFIG);
  // Vite's default format for workers allows no `await` at the top level.
  ways[`${name} build, with no settings`] = () =>
    build({ "worker.js": EXAMPLE.replace(/\n(.*)/s, "\n(async () => {$1})();") });
  ways[`${name} dev server`] = () => {
    write(VITE_CONFIG);
    return [vite, "--host", "127.0.0.1", "--port", "0"];
  };
}

function addressOf(server) {
  return new Promise((found, fail) => {
    let printed = "";
    server.stdout.on("data", (chunk) => {
      printed += chunk;
      const address = stripVTControlCharacters(printed).match(/http:\/\/127\.0\.0\.1:\d+\//);
      if (address) found(address[0]);
    });
    server.on("exit", () => fail(new Error(`the server ended: ${printed}`)));
  });
}

// What the page and its worker log, up to that many lines. The first error ends the wait.
function linesLogged(page, address, count) {
  return new Promise((done, fail) => {
    const lines = [];
    page.on("console", (message) => {
      if (message.type() === "error") fail(new Error(message.text()));
      if (message.type() === "log" && lines.push(message.text()) === count) done(lines);
    });
    page.on("pageerror", fail);
    page.goto(address).catch(fail);
    setTimeout(done, PATIENCE_MS, lines).unref();
  });
}

async function check(browser, prepare) {
  rmSync(project, { recursive: true, force: true });
  cpSync(installed, project, { recursive: true });
  const server = spawn(process.execPath, await prepare(), { cwd: project, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    const address = await addressOf(server);
    const page = await browser.newPage();
    const lines = await linesLogged(page, address, 2 * OUTPUT.length).finally(() => page.close());
    assert.deepEqual(lines, [...OUTPUT, ...OUTPUT]);
  } finally {
    server.kill();
    await ended;
  }
}

let [passed, failed] = [0, 0];
try {
  mkdirSync(project);
  write(PROJECT);
  run(`npm install --offline "${resolve(BUILD)}"/packages/wasm/*.tgz`);
  cpSync(project, installed, { recursive: true });
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  for (const [name, prepare] of Object.entries(ways)) {
    try {
      await check(browser, prepare);
      passed++;
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}\n${error.message}`);
    }
  }
  await browser.close();
} finally {
  rmSync(work, { recursive: true });
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
