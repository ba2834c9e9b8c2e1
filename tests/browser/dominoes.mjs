// In this puzzle the hole starts at the top right, and by hand it reaches the three other corners.
import assert from "node:assert/strict";
import { cell, inTheShell, paste, savedPicture, sees } from "./player.mjs";

const INPUT = "3 3 4\n1 1 1 2\n2 1 2 2\n3 1 3 2\n2 3 3 3\n";

async function openPuzzle(page) {
  await page.click("#tab-dominoes");
  await sees(page, "#reach", /\d/);
  await paste(page, "domino", INPUT);
  await sees(page, "#reach", "3");
}

export default {
  async "pasting dominoes, and sliding them"(page) {
    await openPuzzle(page);
    await sees(page, "#furthest", "2");
    await cell(page, "#domino-board", [2, 1]).click();
    await sees(page, "#domino-note", /^Domino 2 cannot slide/);
    await cell(page, "#domino-board", [1, 1]).click();
    await page.getByLabel("row 1, column 1: the hole").waitFor();
    await sees(page, "#furthest", "3");
    assert.match(await inTheShell(page, "#domino-queries"), /^3\|3\|/m);
  },
  async "the cells that the hole can reach"(page) {
    await openPuzzle(page);
    assert.equal((await savedPicture(page, "#domino-save")).match(/width="10" height="10"/g).length, 3);
  },
  async "a new puzzle of dominoes"(page) {
    await openPuzzle(page);
    await page.fill("#domino-n", "1");
    await page.fill("#domino-m", "9");
    await page.click("#domino-new");
    await sees(page, "#reach", "4");
    await page.fill("#domino-n", "2");
    await page.click("#domino-new");
    await sees(page, "#domino-error", /^domino_random: .*odd/);
  },
  async "a link restores the dominoes"(page) {
    await openPuzzle(page);
    await page.waitForURL(/n=3&m=3/);
    await page.reload();
    await sees(page, "#reach", "3");
  },
};
