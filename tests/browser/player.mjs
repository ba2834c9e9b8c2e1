// What a player does and sees.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

async function awaitText(page, reader, selector, want) {
  const matches = (text) => (typeof want === "string" ? text === want : want.test(text));
  const deadline = Date.now() + 20000;
  for (;;) {
    const text = await page[reader](selector);
    if (matches(text)) return;
    assert.ok(Date.now() < deadline, `${selector} shows "${text}", not ${want}`);
    await page.waitForTimeout(25);
  }
}

/** Waits until the element's text is this string, or matches this pattern. */
export const sees = (page, selector, want) => awaitText(page, "textContent", selector, want);

/** The same for a field's value. */
export const holds = (page, selector, want) => awaitText(page, "inputValue", selector, want);

/** An answer that comes between press and release may move a button from under the pointer. A player clicks again. */
export async function repeatMissedClicks(page) {
  await page.addInitScript(() => {
    let pressed;
    addEventListener("mousedown", ({ target }) => {
      pressed = target.closest("button, summary, label");
    });
    addEventListener("mouseup", ({ target }) => {
      window.missed = pressed?.isConnected && !pressed.contains(target);
    });
  });
  const frame = page.mainFrame();
  const clickOnce = frame.click.bind(frame);
  frame.click = async (selector, options) => {
    do await clickOnce(selector, options);
    while (await page.evaluate(() => window.missed));
  };
}

export const cell = (page, grid, [row, col, layer]) =>
  page.locator(`${grid} [aria-label^="row ${row}, column ${col}${layer ? `, layer ${layer}` : ""}:"]`);

/** Waits until so many elements match. */
export async function seesSoMany(page, selector, want) {
  await page.waitForFunction(
    ([selector, want]) => document.querySelectorAll(selector).length === want,
    [selector, want],
  );
}

export const isEnabled = (page, button) => page.locator(`${button}[aria-disabled="false"]`).waitFor();

/** Draws a finger across the screen from the middle of a cell, in Chromium. */
export async function swipe(page, from, xDistance, yDistance) {
  const { x, y, width, height } = await from.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints:
        type === "touchEnd" ? [] : [{ x: x + width / 2 + share * xDistance, y: y + height / 2 + share * yDistance }],
    });
  await touch("touchStart", 0);
  for (let step = 1; step <= 10; step++) await touch("touchMove", step / 10);
  await touch("touchEnd");
}

export const copied = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function drag(page, grid, ...cells) {
  await cell(page, grid, cells[0]).waitFor();
  await page.locator(grid).scrollIntoViewIfNeeded();
  for (const [i, place] of cells.entries()) {
    const { x, y, width, height } = await cell(page, grid, place).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export const unfold = (page) =>
  page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });

export async function paste(page, prefix, text) {
  await unfold(page);
  // Playwright's fill takes many seconds over thousands of lines.
  await page.locator(`#${prefix}-text`).evaluate((box, value) => Object.assign(box, { value }), text);
  await page.click(`#${prefix}-read`);
}

export async function openBoard(page, h, w, pieces, grid = "") {
  const rows = Array(h).fill(".".repeat(w)).join("-");
  await follow(page, new URLSearchParams({ tab: "boards", grid, rows, pieces }));
  await unfold(page);
}

/** Within the page that is open, which saves starting SQLite again. */
export const follow = (page, hash) =>
  page.evaluate(async (link) => {
    location.hash = link;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  }, String(hash));

export async function openAfresh(page, hash) {
  const { origin } = new URL(page.url());
  await page.goto("about:blank");
  await page.goto(`${origin}/#${hash}`);
}

export async function savedPicture(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

/** Pastes every query on show into the native shell. */
export async function inTheShell(page, panel) {
  const input = (await page.locator(`${panel} pre`).allTextContents()).join("\n");
  const options = ["-bail", "-init", "/dev/null", "-cmd", `.load ${process.env.BUILD}/tiling`];
  return execFileSync(process.env.SQLITE3, options, { input, encoding: "utf8", stdio: "pipe" });
}
