// Has the extension turn pasted text into sliding puzzles.
import { newGame } from "./game.js";
import { MOST_CASES, packOf, packOfOne } from "./paste.js";
import { askQuietly, checked, Invalid, quote } from "./queries.js";
import { fits, flat } from "./shape.js";
import { likelySizes } from "./sizes.js";
import * as sql from "./sliding-sql.js";
import { queries } from "./sliding-view.js";

/** @typedef {import("./queries.js").Row} Row */

const PREFIX = /^cars[^:\n]*:/i;
/** A level of 6 by 6 as one word. In Michael Fogleman's database it stands between two numbers. */
const LEVEL = /^[\s"'\d,[]*([A-Za-z.#]{30,40})[\s"'\d,;\]]*$/;

/** @param {number} n @param {number} m @param {string} layout @returns {Row} */
const readingOf = (n, m, layout) => ({ n: String(n), m: String(m), layout });

/** A list of dominoes reaches every row and column, but perhaps for the hole's. @param {string} list */
function readingOfList(list) {
  const numbers = (list.match(/[\d.]+/g) ?? []).map(Number);
  const [n, m] = [0, 1].map((axis) =>
    numbers.reduce((most, number, i) => (i % 2 === axis ? Math.max(most, number) : most), 1),
  );
  return readingOf(n | 1, m | 1, list);
}

/** @param {string} picture */
function readingsOfPicture(picture) {
  const prefix = picture.match(PREFIX)?.[0] ?? "";
  const body = picture.slice(prefix.length);
  const [cars, halves] = [(prefix || "cars:") + body, body.toUpperCase()];
  // One stray mark among dominoes is a slip, but a car has two.
  const likeliestFirst = /(?![LRUD])([A-Z#]).*\1/is.test(body) ? [cars, halves] : [halves, cars];
  const sizes = likelySizes(body);
  const readings = (prefix ? [cars] : likeliestFirst).flatMap((layout) =>
    sizes.map(({ h, w }) => readingOf(h, w, layout)),
  );
  return sizes.length === 1 && LEVEL.test(body) ? [readingOf(6, 6, cars), ...readings] : readings;
}

/**
 * A level on each line, or null. Without their numbers, other lengths are rather the rows of a picture.
 * @param {string} text
 */
function packOfLevels(text) {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim());
  const words = lines.map((line) => line.match(LEVEL)?.[1] ?? "");
  if (!lines.length || !words.every((word, i) => word.length === 36 || (word && /\d/.test(lines[i])))) return null;
  const total = String(words.length);
  return packOf(words.slice(0, MOST_CASES).map((word) => ({ ...readingOf(6, 6, `cars:${word}`), total })));
}

/**
 * Reads levels, the contest's input, a CSV file, a list or a picture.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function read(text, signal) {
  queries.forget("Reading the text");
  const levels = packOfLevels(text);
  if (levels) return levels;
  // As it is copied out of a program.
  const bare = text.trim().replace(/^(["'])([^"']*)\1\s*[,;]?$/, "$2");
  if (/^\[\s*[[{]/.test(bare)) return packOfOne([readingOfList(bare)]);
  const query = `SELECT n, m, dominoes_json AS layout, given_name AS name, count(*) OVER () AS total
FROM domino_read(${quote(text)}) LIMIT ${MOST_CASES};`;
  try {
    return packOf(await queries.ask("Reading the text", query, signal));
  } catch (error) {
    // A file has numbers, and a picture has none.
    if (!(error instanceof Invalid) || !bare || /\d\W+\d/.test(bare)) throw error;
    queries.forget("Reading the text");
    return packOfOne(readingsOfPicture(bare));
  }
}

/** @param {Row} reading @param {AbortSignal} signal */
export async function open(reading, signal) {
  const position = { n: Number(reading.n), m: Number(reading.m), layout: reading.layout };
  const [{ layout }] = await askQuietly(sql.respelled(position), signal);
  if (fits(flat(position.n, position.m))) return newGame({ ...position, layout });
  const { reach } = checked((await askQuietly(sql.score(position), signal))[0]);
  throw new Error(`This puzzle, ${position.n} by ${position.m}, is too large to draw. Its answer is ${reach}.`);
}
