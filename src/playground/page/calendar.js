// The calendar puzzle's board, and its dates.

/** A month and a day, as they are printed. @typedef {{month: string, day: string}} Day */

export const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
export const DAYS = Array.from({ length: 31 }, (_, i) => String(i + 1));
const LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** What is printed on each cell of its 7 by 7. */
export const CALENDAR = [...MONTHS.slice(0, 6), "", ...MONTHS.slice(6), "", ...DAYS, "", "", "", ""];

/** @param {string} month */
export const daysIn = (month) => LENGTHS[MONTHS.indexOf(month)];

/** @returns {Day} */
export function today() {
  const now = new Date();
  return { month: MONTHS[now.getMonth()], day: String(now.getDate()) };
}

/** @param {Day} date */
export const calendarCells = ({ month, day }) =>
  CALENDAR.map((text) => (["", month, day].includes(text) ? "#" : ".")).join("");

/** Null unless the board is the calendar for a date that exists. @param {string} cells @returns {Day | null} */
export function dateOf(cells) {
  const [month = "", day = ""] = [MONTHS, DAYS].map((texts) =>
    texts.find((text) => cells[CALENDAR.indexOf(text)] === "#"),
  );
  return day && Number(day) <= daysIn(month) && calendarCells({ month, day }) === cells ? { month, day } : null;
}
