// The SQL box, links, the keyboard and the layout.
import assert from "node:assert/strict";
import { copied, follow, holds, openAfresh, openBoard, sees, unfold } from "./player.mjs";

async function runSql(page, sql) {
  await page.click("#tab-sql");
  await page.fill("#sql-text", sql);
  await page.keyboard.press("Control+Enter");
}

async function tabTo(page, selector) {
  await page.locator(selector).first().waitFor();
  for (let i = 0; i < 60; i++) {
    await page.keyboard.press("Tab");
    if (await page.locator(`${selector}:focus`).count()) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

export default {
  async "the SQL box gives exact text for each statement"(page) {
    await runSql(
      page,
      `CREATE TABLE t(x); INSERT INTO t VALUES ('<b>;</b>'), (NULL); SELECT * FROM t;
      SELECT boardcover(12, 12, boardcover_rect(12, 12), 'I2'), 9007199254740993; -- the end`,
    );
    await sees(page, "#sql-results", /1 row/);
    const values = ["<b>;</b>", "NULL", "53060477521960000", "9007199254740993"];
    assert.deepEqual(await page.locator("td").allTextContents(), values);
    await runSql(page, "SELECT boardcover(1, 1, 'x')");
    await sees(page, "#sql-error", /\nboardcover: row 1, column 1/);
    await sees(page, "#sql-results", "");
  },
  async "SQLite splits the statements, and an error says which failed and which took effect"(page) {
    await runSql(page, "SELECT 1 AS [it's é]; SELECT 3;\n-- a note\nSELECT nothing_here; SELECT 4");
    await sees(page, "#sql-error", "Statement 3 failed, on line 3: SELECT nothing_here\nno such column: nothing_here");
    await sees(page, "#sql-status", "Statements 1 to 2 took effect, and no later one ran.");
    assert.deepEqual(await page.locator("td").allTextContents(), ["1", "3"]);
    await runSql(page, "BEGIN; CREATE TABLE t(x NOT NULL); INSERT INTO t VALUES (NULL)");
    await sees(page, "#sql-status", /^Statements 1 to 2 ran, .* still open/);
    await runSql(page, "INSERT OR ROLLBACK INTO t VALUES (NULL)");
    await sees(page, "#sql-status", /^No other statement ran.* rolled back/);
    await page.evaluate(() => {
      location.hash = "tab=sql&sql=SELECT+5";
    });
    await sees(page, "#sql-error", "");
  },
  async "a long value is copied whole"(page) {
    await runSql(page, "SELECT printf('%.20000c', '7')");
    await page.getByLabel("Copy this value").click();
    assert.equal(await copied(page), "7".repeat(20000));
  },
  async "every listed function has an example that runs"(page) {
    await page.click("#tab-sql");
    const buttons = await page.locator("#functions button").all();
    assert.ok(buttons.length > 20);
    for (const button of buttons) {
      await button.click();
      assert.ok((await page.inputValue("#sql-text")).includes((await button.textContent()).split("(")[0]));
      await page.click("#sql-run");
      await sees(page, "#sql-results", /\d rows?/);
      await sees(page, "#sql-error", "");
    }
  },
  async "the SQL box stops, and cuts endless rows"(page) {
    const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
    await runSql(page, `${endless} SELECT count(*) FROM n`);
    await page.click("#sql-stop");
    await sees(page, "#sql-error", /^Stopped/);
    await runSql(page, `${endless} SELECT i FROM n`);
    await sees(page, "caption", "The first 1,000 rows");
  },
  async "a link restores the board, with the pieces laid"(page) {
    await openBoard(page, 2, 3, "##/#.*2");
    await page.click("#hint");
    await sees(page, "#count", "1");
    await page.click("#copy-link");
    await sees(page, "#copy-link", "Copied");
    const link = await copied(page);
    await openAfresh(page, new URL(link).hash.slice(1));
    await sees(page, "#count", "1");
    await holds(page, "#pieces", "##/#.*2");
  },
  async "a damaged link says so"(page) {
    for (const hash of [
      "tab=boards&rows=..-.",
      "rows=..&placed=9.9",
      "tab=dominoes&n=1e9&m=3",
      "tab=dominoes&n=3&m=3&dominoes=1.1_1.2",
      "tab=boa",
    ]) {
      await follow(page, hash);
      await sees(page, "#link-error", /damaged/);
    }
    await openAfresh(page, "rows=..-.");
    await sees(page, "#link-error", /damaged/);
    await page.click("#board-new");
    await sees(page, "#link-error", "");
  },
  async "a link that is cut short anywhere says so"(page) {
    await openBoard(page, 2, 2, "I1, I2");
    await page.waitForURL(/length=/);
    const whole = new URL(page.url()).hash.slice(1);
    for (let end = "length".length; end <= whole.length; end++) {
      const warning = await page.evaluate(
        async (hash) => {
          location.hash = hash;
          await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
          return document.getElementById("link-error").textContent;
        },
        end < whole.length ? whole.slice(0, end) : whole.replace("I1", "I3"),
      );
      assert.equal(warning !== "", end < whole.length, whole.slice(0, end));
    }
  },
  async "Back returns to the tab before"(page) {
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await page.click("#tab-sql");
    await page.goBack();
    await page.locator("#boards").waitFor();
    await sees(page, "#count", "2");
    await page.goForward();
    await page.locator("#sql").waitFor();
  },
  async "a reload keeps every tab"(page) {
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await page.click("#tab-sql");
    // The server is so slow that the address is rewritten during the reload.
    await page.route(
      ({ pathname }) => pathname === "/",
      (route) => setTimeout(() => route.continue(), 500),
    );
    await page.fill("#sql-text", "SELECT 7");
    await page.reload();
    await holds(page, "#sql-text", "SELECT 7");
    await page.click("#tab-boards");
    await sees(page, "#count", "2");
  },
  async "Back loses nothing that was typed just before, and overwrites no entry"(page) {
    await page.selectOption("#preset", "BOARDCOVER, sample 2");
    await page.click("#tab-sql");
    await page.evaluate(() => {
      Object.assign(document.getElementById("sql-text"), { value: "SELECT 7" }).dispatchEvent(new Event("input"));
      history.back();
    });
    await page.locator("#boards").waitFor();
    await page.goForward();
    await page.locator("#sql").waitFor();
    await holds(page, "#sql-text", "SELECT 7");
    await page.click("#tab-boards");
    await page.selectOption("#preset", "BOARDCOVER, sample 1");
    // Holds back the page's timers, and runs them just as the second Back arrives.
    await page.evaluate(async () => {
      const [timers, real] = [[], setTimeout];
      const back = () =>
        new Promise((resolve) => {
          addEventListener("hashchange", resolve, { once: true });
          history.back();
        });
      await new Promise((resolve) => real(resolve, 400));
      window.setTimeout = (action) => timers.push(action);
      await back();
      window.setTimeout = real;
      const runTimers = () => {
        for (const action of timers) action();
      };
      addEventListener("popstate", runTimers, { once: true, capture: true });
      await back();
    });
    await page.locator("#boards").waitFor();
    await sees(page, "#count", "2");
  },
  async "links of release 0.3.0 open"(page) {
    for (const [rest, answer, want] of [
      ["tab=boards&rows=...-...&pieces=L3&placed=1.1_1.2_2.1", "#count", "1"],
      ["tab=boards&grid=cubes&layers=2&rows=..-..-..-..&pieces=I2&solution=2", "#board-note", /^Solution 2/],
      ["tab=boards&rows=......x-...x..x-.....x.-.......-.......-.......-...xxxx&pieces=I1&calendar=1", "#board", /Jan/],
      ["tab=dominoes&n=1&m=3&dominoes=1.2_1.3", "#reach", "1"],
      ["tab=dominoes&n=2&m=3&cars=.AA-x..&start=AA.-x..&moves=1", "#domino-solved", "Solved, in 1 move!"],
      ["tab=sql&sql=SELECT+5", "#tab-sql[aria-current=true]", "SQL"],
    ]) {
      await follow(page, `length=${rest.length}&${rest}`);
      await sees(page, answer, want);
      await sees(page, "#link-error", "");
    }
  },
  async "the keyboard alone draws and lays"(page) {
    await openBoard(page, 2, 4, "I2");
    await tabTo(page, "#board .cell");
    for (const key of ["Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
    await sees(page, "#count", "3");
    for (const key of ["Shift+Tab", "ArrowRight", "Tab", "ArrowRight", "Space", "ArrowRight", "Space"]) {
      await page.keyboard.press(key);
    }
    await sees(page, "#count", "1");
    await tabTo(page, "#next");
    await page.keyboard.press("Enter");
    await sees(page, "#board-note", /^Solution 1/);
  },
  async "nothing overflows a phone"(page) {
    await page.setViewportSize({ width: 320, height: 640 });
    await page.selectOption("#preset", "Dominoes, 14 by 14");
    await sees(page, "#distinct", /\d/);
    await unfold(page);
    for (const tab of ["boards", "dominoes", "sql"]) {
      await page.click(`#tab-${tab}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tab);
    }
  },
  async "light and dark"(page) {
    const brightness = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      return Number(await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    };
    assert.ok((await brightness("light")) > 200);
    assert.ok((await brightness("dark")) < 50);
  },
};
