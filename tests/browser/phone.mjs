// On a small screen, with a finger.
import assert from "node:assert/strict";
import { cell, follow, openBoard, paste, sees, swipe } from "./player.mjs";

/** Whether its middle is on the screen, with nothing over it. */
const isInSight = (locator) =>
  locator.evaluate((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === target;
  });

export default {
  async "a finger draws on the board"(page) {
    await openBoard(page, 3, 6, "I2");
    const first = cell(page, "#board", [1, 1]);
    await first.scrollIntoViewIfNeeded();
    await swipe(page, first, 5 * (await first.boundingBox()).width, 0);
    await sees(page, "#count", "13");
  },
  async "a scroll that starts on a domino leaves it, and a tap slides it"(page) {
    await page.tap("#tab-dominoes");
    const domino = page.locator("#domino-board .movable").first();
    await domino.scrollIntoViewIfNeeded();
    const before = await page.evaluate(() => scrollY);
    await swipe(page, domino, 0, -60);
    await page.waitForFunction((old) => scrollY > old, before);
    assert.equal(await page.textContent("#moves"), "0");
    await page.waitForTimeout(500);
    await domino.tap();
    await sees(page, "#moves", "1");
  },
  async "a finger drags a car"(page) {
    await follow(page, "tab=dominoes&n=2&m=5&cars=AA...-.....");
    await sees(page, "#fewest", "1");
    const car = cell(page, "#domino-board", [1, 1]);
    await swipe(page, car, 3 * (await car.boundingBox()).width, 0);
    await sees(page, "#domino-solved", "Solved, in 1 move!");
  },
  async "a paste error and a loaded board come into view, and nothing covers them"(page) {
    await paste(page, "board", "..\n.x");
    await sees(page, "#board-read-error", /ow 2/);
    assert.ok(await isInSight(page.locator("#board-read-error")));
    await paste(page, "board", "......\n".repeat(6));
    await sees(page, "#count", "162");
    for (const row of [1, 6]) assert.ok(await isInSight(cell(page, "#board", [row, 1])));
    assert.ok(await isInSight(page.locator("#count")));
    await page.evaluate(() => scrollTo(0, 0));
    const [board, answers] = await Promise.all(
      ["#board", "#boards .answers"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(answers.y >= board.y + board.height);
  },
  async "layers stand under each other, with cells that a finger can hit"(page) {
    await follow(page, `tab=boards&grid=cubes&layers=4&rows=${Array(20).fill(".....").join("-")}&pieces=I1`);
    const [first, last] = await Promise.all([1, 4].map((layer) => cell(page, "#board", [1, 1, layer]).boundingBox()));
    assert.ok(first.width >= 36 && last.y > first.y);
  },
  async "a long count in the SQL tab is shown whole"(page) {
    await follow(page, "tab=sql&sql=SELECT+1,+boardcover_strip_text(2,+400,+'I2')");
    await page.tap("#sql-run");
    await sees(page, "#sql-results", /\d{80}/);
    assert.ok(await page.locator("#sql-results").evaluate((box) => box.scrollWidth <= box.clientWidth));
  },
};
