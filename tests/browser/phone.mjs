// On a small screen, with a finger.
import assert from "node:assert/strict";
import { cell, openBoard, paste, sees, swipe } from "./player.mjs";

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
  async "the answers do not hide a paste error"(page) {
    await paste(page, "board", "..\n.x");
    await sees(page, "#board-read-error", /^Row 2/);
    const isOnTop = await page.evaluate(() => {
      const error = document.getElementById("board-read-error");
      const { left, bottom } = error.getBoundingClientRect();
      return document.elementFromPoint(left + 5, bottom - 5) === error;
    });
    assert.ok(isOnTop);
  },
};
