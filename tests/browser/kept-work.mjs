// Changes that lead back to where they began, and Undo, lose nothing.
import { follow, holds, openBoard, sees, seesSoMany, unfold } from "./player.mjs";

async function retype(page, selector, text) {
  await page.locator(selector).selectText();
  await page.keyboard.type(text);
}

export default {
  async "a size that is too large changes nothing, and says so"(page) {
    await openBoard(page, 2, 10, "I2");
    await retype(page, "#board-w", "70");
    await sees(page, "#count", "89");
    await page.keyboard.press("Tab");
    await holds(page, "#board-w", "10");
    await sees(page, "#size-error", /^The size is unchanged/);
    await retype(page, "#board-w", "12");
    await sees(page, "#count", "233");
    await sees(page, "#size-error", "");
  },
  async "retyping a size or a supply keeps the pieces laid, and so does a board that has room for them"(page) {
    await follow(page, "tab=boards&rows=............-............&pieces=I2*12&placed=1.1_2.1-1.12_2.12");
    await retype(page, "#board-w", "12");
    await retype(page, "#piece-list input", "12");
    await sees(page, "#count", "89");
    await retype(page, "#board-w", "11");
    await seesSoMany(page, "#board .cell", 22);
    await seesSoMany(page, "#board .covered", 2);
    await retype(page, "#piece-list input", "11");
    await sees(page, "#board-note", /those that were laid are taken back/);
  },
  async "the calendar keeps its dates when its size goes up and down"(page) {
    await page.selectOption("#preset", "Calendar puzzle");
    for (const key of ["ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.press("#board-w", key);
    await sees(page, "#board .on-blocked", /^[A-Z][a-z]{2}$/);
    await holds(page, "#preset", "Calendar puzzle");
  },
  async "a change of grid says what it changes, and the way back restores it"(page) {
    await page.selectOption("#preset", "Soma cube");
    await page.selectOption("#board-grid", "Hexagons");
    await sees(page, "#board-note", /^The pieces are now trihexes. Only the first layer/);
    await page.selectOption("#board-grid", "Cubes");
    await sees(page, "#count", "11,520");
  },
  async "Ctrl+Z takes back a resize by the arrows, and Undo one solution"(page) {
    await openBoard(page, 2, 3, "I2");
    await page.press("#board-w", "ArrowUp");
    await sees(page, "#count", "5");
    await page.keyboard.press("Control+z");
    await sees(page, "#count", "3");
    await holds(page, "#board-w", "3");
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await page.click("#next");
    await sees(page, "#board-note", /^Solution 2/);
    await page.click("#next");
    await sees(page, "#board-note", "There are no more solutions.");
    await page.click("#undo");
    await sees(page, "#board-note", /^Solution 1/);
    await sees(page, "#count", "2");
  },
  async "Ctrl+Z in a text that is not yet loaded leaves the board"(page) {
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await unfold(page);
    await page.locator("#board-text").pressSequentially("..");
    await page.keyboard.press("Control+z");
    await holds(page, "#preset", "BOARDCOVER, sample 2");
  },
};
