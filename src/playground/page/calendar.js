// The calendar puzzle's board, and the chooser of its date.
import { element, field, make } from "./dom.js";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const DAYS = Array.from({ length: 31 }, (_, i) => String(i + 1));

/** What is printed on each cell of its 7 by 7. */
export const CALENDAR = [...MONTHS.slice(0, 6), "", ...MONTHS.slice(6), "", ...DAYS, "", "", "", ""];

/** @param {string[]} date a month and a day */
const cellsFor = (date) => CALENDAR.map((text) => (!text || date.includes(text) ? "#" : ".")).join("");

/** @param {Date} date */
export const calendarCells = (date) => cellsFor([MONTHS[date.getMonth()], String(date.getDate())]);

/** Returns the function that shows a board's date, or hides the chooser for null. @param {(cells: string) => void} onChoose */
export function startCalendar(onChoose) {
  const choosers = [
    { select: field("month"), texts: MONTHS },
    { select: field("day"), texts: DAYS },
  ];
  for (const { select, texts } of choosers) {
    select.append(...texts.map((text) => make("option", {}, text)));
    select.onchange = () => onChoose(cellsFor(choosers.map((chooser) => chooser.select.value)));
  }
  return (/** @type {string | null} */ cells) => {
    element("date").hidden = cells === null;
    for (const { select, texts } of choosers) {
      select.value = texts.find((text) => cells?.[CALENDAR.indexOf(text)] === "#") ?? texts[0];
    }
  };
}
