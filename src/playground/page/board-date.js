// Chooses the calendar's date, from the lists or by a press on the board.
import { withCells } from "./board.js";
import { show, store } from "./board-view.js";
import { CALENDAR, calendarCells, DAYS, dateOf, daysIn, MONTHS } from "./calendar.js";
import { element, field, option } from "./dom.js";

/**
 * A solution is shown for the new date only if one was for the old.
 * @param {Partial<import("./calendar.js").Day>} wish
 */
function choose(wish) {
  const board = store.state;
  const { month = "", day = "" } = { ...dateOf(board.cells), ...wish };
  const last = daysIn(month);
  const note = Number(day) > last ? `${month} has only ${last} days.` : "";
  const cells = calendarCells({ month, day: note ? String(last) : day });
  if (cells !== board.cells && !(note && wish.day)) {
    store.change({ ...withCells(board, cells), solution: board.solution && !board.isLaying ? 1 : 0 });
  }
  show({ note });
}

/** @param {number} index */
export function pressDate(index) {
  const text = CALENDAR[index];
  if (text) choose(MONTHS.includes(text) ? { month: text } : { day: text });
}

export function startDate() {
  const days = DAYS.map((day) => option(day));
  element("month").append(...MONTHS.map((month) => option(month)));
  element("day").append(...days);
  for (const part of ["month", "day"]) field(part).onchange = () => choose({ [part]: field(part).value });
  store.watch(({ cells, isCalendar }) => {
    const date = isCalendar && dateOf(cells);
    element("date").hidden = !date;
    if (!date) return;
    for (const day of days) day.disabled = Number(day.value) > daysIn(date.month);
    field("month").value = date.month;
    field("day").value = date.day;
  });
}
