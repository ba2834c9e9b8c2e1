// Boards that are not flat squares. The counts are Conway and Guy's for Soma, Kasteleyn's for the torus, and those of
// tests/cases/grids.sql for the hexiamonds and tetrahexes.
import assert from "node:assert/strict";
import { cell, drag, holds, inTheShell, openBoard, paste, savedPicture, sees, seesSoMany, unfold } from "./player.mjs";

export default {
  async "each grid's preset opens on a solution, and steps on"(page) {
    for (const [preset, answer, want] of [
      ["Soma cube", "#distinct", "240"],
      ["Hexiamonds in a rhombus", "#distinct", "156"],
      ["Tetrahexes, 4 by 7", "#distinct", "9"],
      ["Dominoes on a torus", "#count", "90,176"],
    ]) {
      await page.selectOption("#preset", preset);
      await sees(page, answer, want);
      await sees(page, "#board-note", /^Solution 1/);
      await page.click("#next");
      await sees(page, "#board-note", /^Solution 2/);
      assert.ok((await inTheShell(page, "#board-queries")).includes(await savedPicture(page, "#board-save")));
    }
  },
  async "drawing on cubes, and a link to it"(page) {
    await openBoard(page, 2, 2, "I2");
    await page.selectOption("#board-grid", "Cubes");
    await page.fill("#pieces", "I2");
    await sees(page, "#count", "9");
    await drag(page, "#board", [1, 1, 2], [1, 2, 2]);
    await sees(page, "#count", "3");
    await page.waitForURL(/xx/);
    await page.reload();
    await sees(page, "#count", "3");
    await seesSoMany(page, "#board .blocked", 2);
  },
  async "a piece is laid across a seam"(page) {
    for (const [grid, end] of [
      ["cylinder", [1, 4]],
      ["moebius", [2, 4]],
    ]) {
      await openBoard(page, 2, 4, "I2", grid);
      await page.check("#mode-lay");
      await cell(page, "#board", [1, 1]).click();
      await cell(page, "#board", end).click();
      await seesSoMany(page, "#board .covered", 2);
      assert.match(await cell(page, "#board", end).getAttribute("aria-label"), /covered/);
    }
  },
  async "a piece is drawn on the board's own grid"(page) {
    await openBoard(page, 1, 3, "", "triangles");
    await sees(page, "#board-error", /a board of triangles needs pieces/);
    await unfold(page);
    await drag(page, "#sketch", [1, 2], [1, 4]);
    await page.click("#add-sketch");
    await holds(page, "#pieces", ".###");
    await sees(page, "#count", "1");
    await seesSoMany(page, "#piece-list polygon", 3);
  },
  async "a solid piece has one picture, and the dots are explained"(page) {
    await page.selectOption("#preset", "Soma cube");
    await page.getByText(/A dot marks a cube/).waitFor();
    await page.check("#mode-lay");
    await seesSoMany(page, "#pieces-left svg", 7);
    const widths = await page.locator("#pieces-left svg").evaluateAll((icons) => icons.map((icon) => icon.clientWidth));
    assert.ok(Math.max(...widths) < 36, String(widths));
    await seesSoMany(page, "#pieces-left .top", 27);
  },
  async "pieces with no name are shown by their shapes"(page) {
    await page.selectOption("#preset", "Tetrahexes, 4 by 7");
    await page.click("#hint");
    await sees(page, "#board-note", /of the solutions had this piece/);
    await sees(page, "#pieces-left", "Left to lay:Laid:");
    assert.equal(await page.locator("#pieces-left polygon").count(), 28);
  },
  async "pasting a solid"(page) {
    await openBoard(page, 1, 1, "I2");
    await paste(page, "board", "Cubes:\n..\n..\n\n..\n..\n");
    await sees(page, "#count", "9");
  },
};
