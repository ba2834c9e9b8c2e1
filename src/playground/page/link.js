// Keeps the open tab and its puzzle in the address, after the #, which no server sees.
import { element, onClick, say } from "./dom.js";

/** @typedef {import("./shape.js").Cell} Cell */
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

/** Undoes formatCells, or gives null. @param {string} text @param {number[]} sides the most for each number of a cell */
export function parseCells(text, sides) {
  const pieces = text
    ? text.split("-").map((piece) => piece.split("_").map((cell) => cell.split(".").map(Number)))
    : [];
  const isCell = (/** @type {Cell} */ cell) =>
    cell.length === sides.length && cell.every((number, axis) => number >= 1 && number <= sides[axis]);
  return pieces.flat().every(isCell) ? pieces : null;
}

const describeTab = () =>
  String(
    new URLSearchParams(Object.entries({ tab: current, ...tabs[current].describe() }).filter(([, value]) => value)),
  );

/** It starts with the length of the rest, since a link that is cut short may still describe some puzzle. */
export function currentLink() {
  const rest = describeTab();
  return new URL(`#length=${rest.length}&${rest}`, location.href).href;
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

/** Back then returns to the tab before. @param {string} name */
function goToTab(name) {
  if (name === current) return;
  history.replaceState(null, "", currentLink());
  showTab(name);
  history.pushState(null, "", currentLink());
}

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const length = link.get("length");
  link.delete("length");
  const named = Object.keys(tabs).find((known) => known === link.get("tab"));
  const hasPuzzle = [...link.keys()].some((key) => key !== "tab");
  current = named ?? Object.keys(tabs)[0];
  // A link that is typed by hand, or comes from an earlier release, has no length.
  let isWhole =
    length === null
      ? named !== undefined || !link.has("tab")
      : Number(length) === String(link).length && named !== undefined;
  if (isWhole && hasPuzzle && !(opened.has(current) && String(link) === describeTab())) {
    isWhole = tabs[current].restore(link);
    if (isWhole) opened.add(current);
  }
  say("link-error", isWhole ? "" : "This link is damaged or cut short, so its puzzle is not shown.");
  showTab(current);
}

/** @param {Record<string, Tab>} all by the ids of their sections */
export function startTabs(all) {
  tabs = all;
  for (const name of Object.keys(tabs)) onClick(`tab-${name}`, () => goToTab(name));
  for (const type of ["click", "input"]) addEventListener(type, () => say("link-error", ""));
  addEventListener("hashchange", followLink);
  followLink();
}
