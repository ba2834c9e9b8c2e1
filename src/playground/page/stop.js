// A tab's buttons Stop and "Count again".
import { element, enable, onClick } from "./dom.js";

/** @typedef {import("./latest.js").Latest} Latest */

// "Count again" appears under the pointer that pressed Stop.
const DOUBLE_CLICK_MS = 600;

/**
 * @param {string} prefix of the buttons' ids
 * @param {Latest[]} counts can be stopped and started again
 * @param {Latest[]} searches can only be stopped
 */
export function startStop(prefix, counts, searches = []) {
  const [stopId, againId] = [`${prefix}-stop`, `${prefix}-recount`];
  const all = [...counts, ...searches];
  for (const lane of all) {
    lane.onStatus = () => {
      element(stopId).hidden = !all.some(({ status }) => status === "running");
      element(againId).hidden = !counts.some(({ status }) => status === "stopped");
    };
  }
  onClick(stopId, () => {
    for (const lane of all) lane.stop();
    element(againId).focus();
    enable(againId, false);
    setTimeout(() => enable(againId, true), DOUBLE_CLICK_MS);
  });
  onClick(againId, () => {
    for (const lane of counts) lane.resume();
  });
}
