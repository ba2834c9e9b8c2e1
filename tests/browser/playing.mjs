// Hints, reasons, the calendar and the list of pieces. October 6 has 7 solutions.
import assert from "node:assert/strict";
import { cell, drag, follow, isEnabled, openBoard, savedPicture, sees, seesSoMany } from "./player.mjs";

async function openCalendar(page, month, day) {
  await page.selectOption("#preset", "Calendar puzzle");
  await page.selectOption("#month", month);
  await page.selectOption("#day", day);
}

const blockedDate = async (page) => (await page.locator("#board .on-blocked").allTextContents()).join(" ");

export default {
  async "presses on the calendar choose a date that exists"(page) {
    await openCalendar(page, "Jan", "31");
    await cell(page, "#board", [1, 2]).click();
    assert.equal(await blockedDate(page), "Feb 29");
    await cell(page, "#board", [7, 3]).click();
    await sees(page, "#board-note", "Feb has only 29 days.");
    assert.equal(await page.locator("#day option:enabled").count(), 29);
    await cell(page, "#board", [2, 4]).click();
    await cell(page, "#board", [3, 6]).click();
    assert.equal(await blockedDate(page), "Oct 6");
    await sees(page, "#count", "7");
  },
  async "a new date gives no solution away during play"(page) {
    await openCalendar(page, "Oct", "5");
    await page.check("#mode-lay");
    await page.selectOption("#day", "6");
    await sees(page, "#count", "7");
    await sees(page, "#board-note", /^Drag over or press/);
    await seesSoMany(page, "#board .covered", 0);
  },
  async "the calendar's picture is saved with its date"(page) {
    await openCalendar(page, "Oct", "6");
    await sees(page, "#count", "7");
    await isEnabled(page, "#board-save");
    assert.match(await savedPicture(page, "#board-save"), />Oct<\/text>.*>6<\/text>/s);
  },
  async "at a dead end, the reason marks its cell and the hint the piece to take back"(page) {
    await follow(page, "tab=boards&rows=......-......&pieces=I2&placed=1.1_2.1-1.2_1.3-2.3_2.4-1.6_2.6");
    await sees(page, "#why", /row 2, column 2/);
    await cell(page, "#board", [2, 2]).and(page.locator(".marked")).waitFor();
    await page.click("#hint");
    await sees(page, "#board-note", "This is a dead end. Take back the marked piece.");
    await seesSoMany(page, "#board .covered.marked", 2);
    await page.locator("#board .covered.marked").first().click();
    await sees(page, "#count", "2");
    await seesSoMany(page, "#board .marked", 0);
  },
  async "quick presses of Next end on the last solution"(page) {
    await openBoard(page, 2, 3, "I2");
    await page.locator("#next").evaluate((button) => {
      for (let press = 0; press < 5; press++) button.click();
    });
    await sees(page, "#board-note", "There are no more solutions.");
    await page.click("#previous");
    await sees(page, "#board-note", /^Solution 2/);
  },
  async "a piece that is in the list already is not added again"(page) {
    await openBoard(page, 2, 2, "tetrominoes*0..1, L5*0");
    await page.getByLabel("Add O4").click();
    await sees(page, "#supply-error", /^O4 is in the list already/);
    await page.getByLabel("Add pentominoes").click();
    await sees(page, "#supply-error", /^pentominoes overlaps/);
    await drag(page, "#sketch", [2, 2], [2, 5]);
    await page.click("#add-sketch");
    await sees(page, "#supply-error", /^That piece is in the list already/);
    await sees(page, "#count", "1");
  },
  async "the text and the boxes take the same supplies"(page) {
    await openBoard(page, 2, 4, "I2");
    await page.fill("#pieces", "");
    await page.locator("#pieces").pressSequentially("O4*1-2, I2*0");
    await sees(page, "#count", "1");
    assert.equal(await page.getByLabel("Supply of O4", { exact: true }).inputValue(), "1..2");
    await page.getByLabel("Supply of I2").fill("any");
    await sees(page, "#supply-error", "");
    await sees(page, "#count", "6");
  },
  async "a stroke touches only its own cells"(page) {
    await openBoard(page, 64, 64, "I1");
    await seesSoMany(page, "#board .free", 4096);
    await page.evaluate(() => {
      window.touched = new Set();
      const record = (changes) => {
        for (const { target } of changes) if (target.matches(".cell")) window.touched.add(target);
      };
      new MutationObserver(record).observe(document.getElementById("board"), { attributes: true, subtree: true });
    });
    await drag(page, "#board", [1, 1], [1, 10]);
    await seesSoMany(page, "#board .blocked", 10);
    assert.equal(await page.evaluate(() => window.touched.size), 10);
  },
};
