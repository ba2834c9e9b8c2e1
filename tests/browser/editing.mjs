// Undo, and the slips that people make in typing and pasting. Dominoes on two rows have Fibonacci numbers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cell, copied, drag, holds, isEnabled, openBoard, paste, savedPicture, sees, seesSoMany } from "./player.mjs";

export default {
  async "Undo takes back a stroke, a resize, a preset and a new board"(page) {
    await sees(page, "#board-note", /^Solution 1/);
    const picture = await savedPicture(page, "#board-save");
    await drag(page, "#board", [2, 2], [2, 5]);
    await sees(page, "#count", "0");
    await page.fill("#board-w", "");
    await page.locator("#board-w").pressSequentially("12");
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await sees(page, "#board-note", /^Solution 1/);
    await page.click("#board-new");
    await seesSoMany(page, "#board .free", 21);
    await page.click("#undo");
    await sees(page, "#count", "2");
    await page.click("#undo");
    await seesSoMany(page, "#board .free", 48 - 4 + 16);
    await page.click("#undo");
    await seesSoMany(page, "#board .cell", 80);
    await page.keyboard.press("Control+z");
    await sees(page, "#count", "1,514");
    await sees(page, "#board-note", /^Solution 1/);
    assert.equal(await savedPicture(page, "#board-save"), picture);
    assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  },
  async "Undo releases chosen cells first, and takes back each visit to a field"(page) {
    await openBoard(page, 2, 4, "I2");
    for (const supply of ["0-3", "4"]) {
      await page.getByLabel("Supply of I2").fill(supply);
      await page.check("#mode-lay");
      await page.focus("#hint");
    }
    await cell(page, "#board", [1, 1]).click();
    await page.click("#undo");
    await seesSoMany(page, "#board .chosen", 0);
    await holds(page, "#pieces", "I2*4");
    await page.click("#undo");
    await holds(page, "#pieces", "I2*0..3");
  },
  async "a size that is typed holds when the board is pressed"(page) {
    await openBoard(page, 2, 3, "I2");
    await page.locator("#board-w").selectText();
    await page.keyboard.type("6");
    await drag(page, "#board", [1, 1], [2, 1]);
    await sees(page, "#count", "8");
    await holds(page, "#board-w", "6");
  },
  async "a supply with a dash is a range"(page) {
    await openBoard(page, 1, 4, "I1, I2");
    for (const [typed, count] of [
      ["0-1", "4"],
      ["1-2", "4"],
      ["2 to 2", "1"],
    ]) {
      await page.getByLabel("Supply of I2").clear();
      await page.getByLabel("Supply of I2").pressSequentially(typed);
      await holds(page, "#pieces", `I1, I2*${typed[0]}..${typed.at(-1)}`);
      await sees(page, "#count", count);
    }
  },
  async "a wrong key in a supply changes nothing, and says so"(page) {
    await openBoard(page, 2, 4, "I2");
    await page.click("#hint");
    await seesSoMany(page, "#board .covered", 2);
    await page.getByLabel("Supply of I2").press("x");
    await sees(page, "#supply-error", /^The supply of I2 is unchanged/);
    await page.keyboard.press("Backspace");
    await sees(page, "#supply-error", "");
    assert.equal(await page.locator("#board .covered").count(), 2);
  },
  async "a file brings its own pieces"(page) {
    await page.selectOption("#preset", "Dominoes, 14 by 14");
    await paste(page, "board", readFileSync("sql/examples/boards.txt", "utf8"));
    await page.selectOption("#board-cases", "Case 3");
    await sees(page, "#count", "1,514");
    await paste(page, "board", "h,w,rows_text,pieces\n2,4,..../....,I2\n2,2,torus:../..,I2\n2,3,.../...,");
    await sees(page, "#count", "5");
    await page.selectOption("#board-cases", "Case 2");
    await sees(page, "#count", "8");
    await page.selectOption("#board-cases", "Case 3");
    await sees(page, "#count", "2");
  },
  async "a pasted board blames the row that is wrong"(page) {
    await paste(page, "board", "#.....#\n#..0..#\n##..###");
    await sees(page, "#board-read-error", /row 2, column 4 is '0'/);
    await paste(page, "board", "#....#\n#.....#\n##..###");
    await sees(page, "#board-read-error", /row 1 has 6 cells, but w is 7/);
  },
  async "a new puzzle clears the old cases and errors"(page) {
    await paste(page, "board", `1 1\n.\n1 65\n${".".repeat(65)}`);
    await page.selectOption("#board-cases", "Case 2");
    await sees(page, "#board-case-error", /^Case 2 is not shown. The page draws from 1 to/);
    await holds(page, "#board-cases", "0");
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await sees(page, "#board-case-error", "");
    assert.ok(await page.isHidden("#board-cases"));
  },
  async "a press ends the search for a hint, and its note"(page) {
    await openBoard(page, 10, 12, "pentominoes*2");
    await page.check("#mode-lay");
    await page.click("#hint");
    await sees(page, "#board-note", "Looking for a hint…");
    await cell(page, "#board", [1, 1]).click();
    await sees(page, "#board-note", /^Drag over/);
  },
  async "the picture can be saved after a search is stopped"(page) {
    await openBoard(page, 35, 35, "Y5, I1*0..1, X5*100");
    await page.click("#next");
    await sees(page, "#board-note", /^Looking for solution 1/);
    await page.click("#board-stop");
    await isEnabled(page, "#board-save");
    await sees(page, "#board-note", "Stopped.");
  },
  async "the pieces that are left"(page) {
    await openBoard(page, 2, 5, "I2*1, L4*1, O4*1");
    await page.check("#mode-lay");
    await sees(page, "#pieces-left", "Left to lay:I2L4O4");
    await drag(page, "#board", [1, 2], [1, 3], [2, 3], [2, 2]);
    await sees(page, "#pieces-left", "Left to lay:I2No room for:L4Laid:O4");
  },
  async "a long count is copied whole"(page) {
    await page.selectOption("#preset", "Dominoes, 14 by 14");
    await page.getByLabel("Copy the count").first().click();
    assert.equal(await copied(page), "112202208776036178000000");
  },
};
