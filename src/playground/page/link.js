// Keeps the open tab and its puzzle in the address, after the #, which no server sees.
import { element, onClick, say } from "./dom.js";

/** @typedef {import("./grid.js").Cell} Cell */
/**
 * @typedef {object} Tab
 * @property {() => void} open shows its first puzzle
 * @property {(link: URLSearchParams) => boolean} restore shows a link's puzzle, unless it is damaged
 * @property {() => Record<string, string>} describe
 */

// Browsers refuse a page that rewrites its address at every step of a drag.
const SAVE_MS = 300;

/** @type {Record<string, Tab>} */
let tabs = {};
let current = "";
let timer = 0;
const opened = new Set();

/** @param {Cell[][]} pieces */
export const formatCells = (pieces) => pieces.map((piece) => piece.map((cell) => cell.join(".")).join("_")).join("-");

/** Undoes formatCells, or gives null. @param {string} text @param {number} h @param {number} w */
export function parseCells(text, h, w) {
  const pieces = text
    ? text.split("-").map((piece) => piece.split("_").map((cell) => cell.split(".").map(Number)))
    : [];
  const isCell = (/** @type {number[]} */ [row, col, more]) =>
    row >= 1 && row <= h && col >= 1 && col <= w && more === undefined;
  return pieces.flat().every(isCell) ? /** @type {Cell[][]} */ (pieces) : null;
}

export function currentLink() {
  const parts = Object.entries({ tab: current, ...tabs[current].describe() }).filter(([, value]) => value);
  return new URL(`#${new URLSearchParams(parts)}`, location.href).href;
}

export function saveLink() {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", currentLink()), SAVE_MS);
}

/** @param {string} name */
function showTab(name) {
  current = name;
  for (const other of Object.keys(tabs)) {
    element(other).hidden = other !== name;
    element(`tab-${other}`).ariaCurrent = String(other === name);
  }
  if (!opened.has(name)) tabs[name].open();
  opened.add(name);
  saveLink();
}

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const name = Object.keys(tabs).find((known) => known === link.get("tab")) ?? Object.keys(tabs)[0];
  const hasPuzzle = [...link.keys()].some((key) => key !== "tab");
  const isRestored = hasPuzzle && tabs[name].restore(link);
  if (isRestored) opened.add(name);
  say("link-error", hasPuzzle && !isRestored ? "This link is damaged, so its puzzle is not shown." : "");
  showTab(name);
}

/** @param {Record<string, Tab>} all by the ids of their sections */
export function startTabs(all) {
  tabs = all;
  for (const name of Object.keys(tabs)) onClick(`tab-${name}`, () => showTab(name));
  addEventListener("hashchange", followLink);
  followLink();
}
