// The counts are the contest's samples, Fibonacci numbers for dominoes on two rows, and OEIS A004003.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  cell,
  drag,
  holds,
  inTheShell,
  isEnabled,
  openBoard,
  paste,
  savedPicture,
  sees,
  seesSoMany,
  unfold,
} from "./player.mjs";

const covered = (page) => page.locator("#board .covered").count();

export default {
  async "the contest's samples"(page) {
    await sees(page, "#count", "1,514");
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await sees(page, "#count", "2");
    await page.selectOption("#preset", "BOARDCOVER, sample 1");
    await sees(page, "#count", "0");
  },
  async "pentominoes, and the distinct count"(page) {
    await page.selectOption("#preset", "Pentominoes, 6 by 10");
    await sees(page, "#count", "9,356");
    await sees(page, "#distinct", "2,339");
  },
  async "today's calendar, and another day's"(page) {
    await page.clock.setFixedTime(new Date(2025, 9, 6, 12));
    await page.reload();
    await page.selectOption("#preset", "Calendar puzzle");
    await sees(page, "#count", "7");
    const date = async () => (await page.locator("#board .on-blocked").allTextContents()).join("");
    await sees(page, "#board-note", /^Solution 1/);
    assert.equal(await date(), "Oct6");
    await page.selectOption("#month", "Jan");
    await page.selectOption("#day", "25");
    await sees(page, "#count", "216");
    assert.equal(await date(), "Jan25");
  },
  async "why the mutilated chessboard has none"(page) {
    await page.selectOption("#preset", "Mutilated chessboard");
    await sees(page, "#why", /30 dark cells and 32 light, but each domino covers one cell of each colour/);
    await seesSoMany(page, "#board .dark", 30);
    await sees(page, "#board-note", "There is no solution to show.");
  },
  async "a count above 2^64 is exact"(page) {
    await page.selectOption("#preset", "Dominoes, 14 by 14");
    await sees(page, "#count", "112,202,208,776,036,178,000,000");
  },
  async "dragging blocks and frees cells"(page) {
    await openBoard(page, 3, 6, "I2");
    await drag(page, "#board", [1, 1], [1, 6]);
    await sees(page, "#count", "13");
    await drag(page, "#board", [1, 6], [1, 1]);
    await page.click("#board-h", { position: { x: 5, y: 5 } });
    for (const key of ["End", "Backspace", "6"]) await page.keyboard.press(key);
    await sees(page, "#count", "6,728");
  },
  async "pasting rows, and a contest file"(page) {
    await paste(page, "board", " #.....#\n #.....#\n ##..###\n");
    await sees(page, "#count", "2");
    await paste(page, "board", readFileSync("sql/examples/boards.txt", "utf8"));
    await sees(page, "#count", "0");
    await page.selectOption("#board-cases", "Case 3");
    await sees(page, "#count", "1,514");
    await paste(page, "board", "...\n.x.");
    await sees(page, "#board-read-error", /row 2, column 2 is 'x'/);
  },
  async "choosing and drawing pieces, with supplies"(page) {
    await openBoard(page, 2, 3, "L3");
    await page.getByLabel("Add I2").click();
    await sees(page, "#count", "5");
    await page.getByLabel("Supply of I2").fill("3");
    await sees(page, "#count", "3");
    await page.getByLabel("Remove I2").click();
    await sees(page, "#count", "2");
    await drag(page, "#sketch", [2, 2], [2, 4]);
    await page.click("#add-sketch");
    await holds(page, "#pieces", "L3, ###");
    await sees(page, "#count", "3");
  },
  async "stepping through solutions, and saving them"(page) {
    await openBoard(page, 2, 3, "L3");
    const pictures = [];
    for (const [button, ordinal] of [
      ["#next", 1],
      ["#next", 2],
      ["#previous", 1],
    ]) {
      await page.click(button);
      await sees(page, "#board-note", new RegExp(`^Solution ${ordinal}`));
      pictures.push(await savedPicture(page, "#board-save"));
    }
    assert.match(pictures[0], /^<svg/);
    assert.notEqual(pictures[0], pictures[1]);
    assert.equal(pictures[0], pictures[2]);
    await page.click("#next");
    await page.click("#next");
    await sees(page, "#board-note", "There are no more solutions.");
    assert.equal(await savedPicture(page, "#board-save"), pictures[1]);
  },
  async "laying pieces, and a hint"(page) {
    await openBoard(page, 2, 3, "L3");
    await page.check("#mode-lay");
    await drag(page, "#board", [1, 1], [1, 3]);
    await sees(page, "#board-note", /^No piece/);
    await drag(page, "#board", [2, 1], [1, 1], [1, 2]);
    await sees(page, "#count", "1");
    await page.click("#hint");
    await sees(page, "#board-note", "Every solution has this L3.");
    await sees(page, "#solved", "Solved!");
    assert.equal(await covered(page), 6);
    await page.click("#undo");
    await sees(page, "#solved", "");
    await cell(page, "#board", [1, 1]).click();
    await sees(page, "#count", "2");
  },
  async "a piece that lies within a larger one is laid on request"(page) {
    await openBoard(page, 2, 3, "I2, L3");
    await page.check("#mode-lay");
    await drag(page, "#board", [1, 1], [2, 1]);
    await page.click("#lay");
    await sees(page, "#count", "2");
  },
  async "the queries on show run in the shell"(page) {
    await sees(page, "#distinct", /\d/);
    await sees(page, "#board-note", /^Solution 1/);
    const output = await inTheShell(page, "#board-queries");
    assert.match(output, /^1514\|/m);
    await sees(page, "#board-queries .note", /with make, .* \.load build\/tiling/);
    assert.ok(output.includes(await savedPicture(page, "#board-save")));
  },
  async "a long count can be stopped"(page) {
    await openBoard(page, 10, 12, "pentominoes*2");
    await sees(page, "#board-queries", /boardcover_score/);
    await page.waitForTimeout(500);
    await page.dblclick("#board-stop", { delay: 50 });
    await page.waitForTimeout(300);
    assert.equal(await page.textContent("#count"), "–");
    await isEnabled(page, "#board-save");
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await sees(page, "#count", "2");
  },
  async "no answer to an earlier board"(page) {
    await sees(page, "#distinct", /\d/);
    // Changes the board at the moment when its count is sent, so that the old answer is certain to come late.
    const shown = await page.evaluate(async () => {
      const [preset, count] = ["preset", "count"].map((id) => document.getElementById(id));
      const choose = (value) => Object.assign(preset, { value }).dispatchEvent(new Event("change"));
      const send = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request) {
        send.call(this, request);
        if (/boardcover_score.*##\.\.###/s.test(request.sql)) queueMicrotask(() => choose("BOARDCOVER, sample 1"));
      };
      choose("BOARDCOVER, sample 2");
      const texts = new Set([count.textContent]);
      await new Promise((resolve) => {
        const record = () => texts.add(count.textContent).has("0") && resolve();
        setTimeout(resolve, 20000);
        new MutationObserver(record).observe(count, { childList: true });
      });
      return [...texts];
    });
    assert.deepEqual(shown, ["…", "0"]);
  },
  async "errors are the extension's own, and text stays text"(page) {
    await unfold(page);
    await page.fill("#pieces", "<b>it's</b>");
    await sees(page, "#board-error", /^boardcover_score: in pieces, /);
    await sees(page, "#count", "–");
    await paste(page, "board", "1\n1 3\n<b>'");
    await sees(page, "#board-read-error", /^boardcover_read: line 1: the count/);
    assert.equal(await page.locator("b").count(), 0);
  },
  async "a board that is too large is refused"(page) {
    await openBoard(page, 60, 60, "L3");
    await sees(page, "#board-error", /^This needs more memory or time than the page has. Try a smaller[^_]*$/);
    await page.click("#next");
    await sees(page, "#board-note", /^Solution 1/);
    await sees(page, "#board-error", /^This needs more memory or time than the page has. Try a smaller[^_]*$/);
  },
};
