// In this puzzle the hole starts at the top right, and by hand it reaches the three other corners.
import assert from "node:assert/strict";
import { cell, drag, holds, inTheShell, paste, savedPicture, sees, seesSoMany } from "./player.mjs";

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
  async "what can slide, the moves, Undo and Reset"(page) {
    await openPuzzle(page);
    await seesSoMany(page, "#domino-board .movable", 4);
    for (const place of [
      [3, 3],
      [3, 1],
    ])
      await cell(page, "#domino-board", place).click();
    await sees(page, "#moves", "2");
    await page.click("#domino-reset");
    await page.getByLabel("row 1, column 3: the hole").waitFor();
    await sees(page, "#moves", "0");
    await page.click("#domino-undo");
    await page.click("#domino-undo");
    await page.getByLabel("row 3, column 3: the hole").waitFor();
    await sees(page, "#moves", "1");
    await drag(page, "#domino-board", [3, 1], [3, 3]);
    await page.getByLabel("row 3, column 1: the hole").waitFor();
  },
  async "a new puzzle always has a move"(page) {
    await openPuzzle(page);
    for (let i = 0; i < 12; i++) {
      const before = await page.textContent("#domino-queries");
      await page.click("#domino-new");
      await page.waitForFunction((old) => document.getElementById("domino-queries").textContent !== old, before);
      await sees(page, "#reach", /^[1-3]$/);
    }
  },
  async "slips in a sliding picture, and a list of dominoes"(page) {
    await openPuzzle(page);
    await paste(page, "domino", "LR./LRX/LRD");
    await sees(page, "#domino-read-error", /has 'X', .* a picture in L, R, U, D/);
    await paste(page, "domino", "");
    await sees(page, "#domino-read-error", /n, m and dominoes_json/);
    await paste(page, "domino", "[[1,2,1,3]]");
    await sees(page, "#reach", "1");
  },
  async "a long search for positions holds up no hint, and can be stopped and started again"(page) {
    await openPuzzle(page);
    await paste(page, "domino", [..."ABCDEFGHI"].map((car) => car + car + ".".repeat(10)).join("/"));
    await sees(page, "#fewest", "1");
    await page.click("#domino-hint");
    await sees(page, "#domino-note", "Slide car A right by 10.");
    await sees(page, "#reach", "…");
    await page.click("#domino-stop");
    await sees(page, "#reach", "–");
    await page.click("#domino-recount");
    await sees(page, "#reach", "…");
  },
  async "a bad case is named, and the others load"(page) {
    await openPuzzle(page);
    await paste(page, "domino", "1 3 1\n1 2 1 3\n1 5 2\n1 1 1 2\n1 2 1 3\n");
    await sees(page, "#reach", "1");
    await page.selectOption("#domino-cases", "Case 2");
    await sees(page, "#domino-case-error", /^Case 2 is not shown.*dominoes 1 and 2 both cover row 1, column 2/);
    await holds(page, "#domino-cases", "0");
    await page.click("#domino-new");
    await sees(page, "#domino-case-error", "");
  },
  async "Rush Hour is solved by its hints, in the fewest moves"(page) {
    await openPuzzle(page);
    await page.selectOption("#level", "Rush Hour, 7 moves");
    for (let left = 7; left > 0; left--) {
      await sees(page, "#fewest", String(left));
      await page.click("#domino-hint");
      const [, name, way, distance] = (await page.textContent("#domino-note")).match(/car (\w) (\w+) by (\d)/);
      for (let step = 0; step < distance; step++) {
        await sees(page, "#fewest", /\d/);
        const car = page.getByLabel(`car ${name}, can slide`);
        await (way === "up" || way === "left" ? car.first() : car.last()).click();
      }
    }
    await sees(page, "#domino-solved", "Solved, in 7 moves!");
    await page.reload();
    await sees(page, "#domino-solved", "Solved, in 7 moves!");
    await page.click("#domino-reset");
    await sees(page, "#fewest", "7");
  },
  // From Michael Fogleman's database, which counts the start among the positions.
  async "a Rush Hour level is pasted, and kept by a link"(page) {
    await openPuzzle(page);
    await paste(page, "domino", "51 GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo 4780");
    await sees(page, "#reach", "4,779");
    await page.waitForURL(/cars=/);
    await page.reload();
    await sees(page, "#fewest", "51");
    await paste(page, "domino", "LR.\nLRU\nLRD");
    await sees(page, "#reach", "3");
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
    await sees(page, "#domino-size-error", /^Rows and columns must be odd/);
  },
  async "a link restores the dominoes"(page) {
    await openPuzzle(page);
    await page.waitForURL(/n=3&m=3/);
    await page.reload();
    await sees(page, "#reach", "3");
  },
};
