// Pasted boards and files. Dominoes on two rows have Fibonacci numbers.
import assert from "node:assert/strict";
import { cell, holds, openBoard, paste, sees, seesSoMany } from "./player.mjs";

export default {
  async "a piece that is drawn on several lines stays that piece"(page) {
    await paste(page, "board", 'h,w,rows_text,pieces\n2,6,....../......,"##\n##"');
    await sees(page, "#count", "1");
    await sees(page, "#piece-list", "##/##✕");
    await page.getByLabel("Supply of").fill("2");
    await sees(page, "#count", "0");
    await page.getByLabel("Supply of").fill("3");
    await sees(page, "#count", "1");
  },
  async "bare rows get the size that they show"(page) {
    await openBoard(page, 1, 1, "I2");
    await paste(page, "board", ".,.,.;.,.,.");
    await sees(page, "#board-read-error", /h is 2 and w is 3/);
    const withCommas = [".,.,.\n.,.,.", ".,.,./.,.,.", "...,..."];
    for (const rows of [...withCommas, "... ...", ". . .\r\n. . .", '["...",\n"..."]', "…\\n…"]) {
      await paste(page, "board", rows);
      await cell(page, "#board", [2, 3]).waitFor();
      await seesSoMany(page, "#board .cell", 6);
      await page.click("#undo");
      await seesSoMany(page, "#board .cell", 1);
    }
  },
  async "bare rows of another grid get pieces that suit it"(page) {
    await page.selectOption("#preset", "Tetrahexes, 4 by 7");
    await paste(page, "board", ".../...");
    await sees(page, "#count", "2");
  },
  async "every case is listed, and the list names only the one on show"(page) {
    await paste(page, "board", `1200\n${"2 3\n...\n...\n".repeat(1199)}1 1\n#\n`);
    await sees(page, "#count", "2");
    assert.equal(await page.locator("#board-cases option:enabled").count(), 1200);
    await page.selectOption("#board-cases", "Case 1200");
    await sees(page, "#count", "1");
    await cell(page, "#board", [1, 1]).click();
    await holds(page, "#board-cases", "");
    await page.click("#undo");
    await holds(page, "#board-cases", "1199");
    await page.click("#undo");
    await holds(page, "#board-cases", "0");
    await paste(page, "board", "1 1 . ".replaceAll(/ (?=\.|$)/g, "\n").repeat(10001));
    await sees(page, "#board-pack-note", /first 10,000 of 10,001 cases/);
  },
  async "a pack opens with its names, and its givens laid"(page) {
    const levels = ["<b>easy</b>,2,4,..../....,I2*4,AA../BB..", 'hard,2,4,..../....,I2,"[[[2,1],[1,1]]]"'];
    await paste(page, "board", ["name,h,w,rows_text,pieces,placed", ...levels].join("\n"));
    await sees(page, "#count", "2");
    await seesSoMany(page, "#board .covered", 4);
    await sees(page, "#board-cases option:checked", "1. <b>easy</b>");
    await page.selectOption("#board-cases", "2. hard");
    await sees(page, "#count", "3");
    await page.click("#hint");
    await seesSoMany(page, "#board .covered", 4);
    await page.reload();
    await page.click("#clear");
    await cell(page, "#board", [1, 1]).click();
    await sees(page, "#board-note", /^That piece is given/);
    await seesSoMany(page, "#board .covered", 2);
  },
  async "a file that nearly fits is read, or gets a fitting error"(page) {
    await paste(page, "board", "1\n2\u00a03\n...\u00a0\n...");
    await sees(page, "#count", "2");
    await paste(page, "board", "h,w,rows\n2,3,.../...");
    await sees(page, "#board-read-error", /^boardcover_read: .*rows_text/);
  },
};
