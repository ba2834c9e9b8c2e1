// Lots of cars, small enough to solve by eye, and levels from Michael Fogleman's database.
import assert from "node:assert/strict";
import { cell, drag, follow, holds, paste, sees, seesSoMany } from "./player.mjs";

const LEVEL = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo";

const press = (page, place) => cell(page, "#domino-board", place).click();

async function openLot(page, ...rows) {
  await follow(page, `tab=dominoes&n=${rows.length}&m=${rows[0].length}&cars=${rows.join("-")}`);
  await sees(page, "#reach", /\d/);
}

export default {
  async "a car is dragged, in one move"(page) {
    await openLot(page, "AA..B", "....B", ".....");
    await drag(page, "#domino-board", [1, 1], [1, 5]);
    await page.getByLabel("row 1, column 4: car A").waitFor();
    await drag(page, "#domino-board", [1, 5], [3, 5]);
    await sees(page, "#fewest", "1");
    await sees(page, "#moves", "2");
    await page.click("#domino-undo");
    await page.click("#domino-undo");
    await page.getByLabel("row 1, column 1: car A").waitFor();
    await sees(page, "#moves", "0");
  },
  async "a hint and a move both last through their cells, and a blocked end does nothing"(page) {
    await openLot(page, "AA...", ".....");
    await sees(page, "#fewest", "1");
    await page.click("#domino-hint");
    await press(page, [1, 2]);
    await sees(page, "#domino-note", "Slide car A right by 2.");
    await seesSoMany(page, "#domino-board .hinted", 2);
    await page.waitForURL(/moves=1/);
    await page.reload();
    await press(page, [1, 3]);
    await page.getByLabel("row 1, column 4: car A").click();
    await sees(page, "#domino-solved", "Solved, in 1 move!");
    await press(page, [1, 5]);
    await sees(page, "#domino-note", /^Car A cannot slide right/);
    await sees(page, "#domino-solved", "Solved, in 1 move!");
  },
  async "the page asks which car is meant only where that is unclear"(page) {
    await openLot(page, "XX.A", "...A", "....");
    await sees(page, "#fewest", "2");
    assert.ok(await page.isHidden("#goal"));
    await paste(page, "domino", "XX.B/.AAB/..../....");
    await page.selectOption("#goal", "X, at the right");
    await sees(page, "#fewest", "2");
    await paste(page, "domino", "cars(Q left):.QQ./.PP.");
    await sees(page, "#fewest", "1");
    await page.reload();
    await press(page, [1, 2]);
    await sees(page, "#domino-solved", "Solved, in 1 move!");
    await paste(page, "domino", ".QQ./.PP.");
    await sees(page, "#fewest", "–");
    await holds(page, "#goal", "");
  },
  async "a level may come in quotes or with others, and the list leads back to dominoes"(page) {
    await openLot(page, "AA.");
    for (const [text, fewest] of [
      [`"${LEVEL}"`, "51"],
      ['"cars:AA.B/...B/#...",', "2"],
      [`${LEVEL},`, "51"],
      [`60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n51 ${LEVEL} 4780\n`, "60"],
    ]) {
      await paste(page, "domino", text);
      await sees(page, "#fewest", fewest);
    }
    await page.selectOption("#domino-cases", "Case 2");
    await sees(page, "#fewest", "51");
    assert.ok(await page.isHidden("#domino-n"));
    await page.selectOption("#level", "Dominoes");
    await page.getByLabel("the hole").waitFor();
    await page.press("#domino-n", "5");
    await page.keyboard.press("Control+z");
    await holds(page, "#level", "Dominoes");
  },
};
