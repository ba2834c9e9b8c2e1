// The puzzles that the page offers.

/** @typedef {{rows: string[], pieces: string, isCalendar?: boolean}} Preset */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** What the calendar puzzle has printed on each cell. */
export const CALENDAR = [
  MONTHS.slice(0, 6),
  MONTHS.slice(6),
  ...[1, 8, 15, 22, 29].map((first) => Array.from({ length: Math.min(7, 32 - first) }, (_, i) => String(first + i))),
];

/** @param {Date} date */
function calendarRows(date) {
  const shown = [MONTHS[date.getMonth()], String(date.getDate())];
  return CALENDAR.map((row) =>
    row
      .map((text) => (shown.includes(text) ? "#" : "."))
      .join("")
      .padEnd(7, "#"),
  );
}

/** @param {number} count @param {string} row @returns {string[]} */
const repeat = (count, row) => Array(count).fill(row);

/** @type {Record<string, Preset>} */
export const PRESETS = {
  "BOARDCOVER, sample 1": { rows: ["#.....#", "#.....#", "##...##"], pieces: "L3" },
  "BOARDCOVER, sample 2": { rows: ["#.....#", "#.....#", "##..###"], pieces: "L3" },
  "BOARDCOVER, sample 3": { rows: ["##########", ...repeat(6, "#........#"), "##########"], pieces: "L3" },
  "Pentominoes, 6 by 10": { rows: repeat(6, ".........."), pieces: "pentominoes*1" },
  "Today's calendar": {
    rows: calendarRows(new Date()),
    pieces: "###/###*1, L5*1, N5*1, P5*1, U5*1, V5*1, Y5*1, Z5*1",
    isCalendar: true,
  },
  "Mutilated chessboard": { rows: ["#.......", ...repeat(6, "........"), ".......#"], pieces: "I2" },
  "Dominoes, 14 by 14": { rows: repeat(14, ".".repeat(14)), pieces: "I2" },
};

export const FIRST_PRESET = PRESETS["BOARDCOVER, sample 3"];
