// Shows one tab at a time, and carries each tab's state to and from its link.
import { element, onClick, say } from "./dom.js";
import { arrive, goOn, record } from "./history.js";
import { addressOf, readLink } from "./link.js";

/**
 * @template {object} State
 * @typedef {object} Tab
 * @property {import("./store.js").Store<State>} store
 * @property {() => void} open shows its first puzzle
 * @property {(state: State) => Record<string, string>} describe
 * @property {(link: URLSearchParams) => State | null} parse gives null if the link is damaged
 */

/** @type {Record<string, Tab<any>>} */
let tabs = {};
let current = "";
/** Each tab's link, also from before a reload. @type {Record<string, string>} */
let links = {};

/** @param {string} name */
const linkOf = (name) => links[name] ?? `tab=${name}`;

export const currentLink = () => addressOf(linkOf(current));

const save = () => record({ open: current, links }, currentLink());

/** False if the link is damaged. @param {string} name @param {URLSearchParams} link */
function restore(name, link) {
  const { store, parse } = tabs[name];
  const hasPuzzle = [...link.keys()].some((key) => key !== "tab");
  if (!hasPuzzle || (store.isStarted && String(link) === links[name])) return true;
  const state = parse(link);
  if (state) store.change(state);
  return state !== null;
}

/** @param {string} name */
function showTab(name) {
  current = name;
  for (const other of Object.keys(tabs)) {
    element(other).hidden = other !== name;
    element(`tab-${other}`).ariaCurrent = String(other === name);
  }
  const { store, open } = tabs[name];
  if (!store.isStarted) restore(name, new URLSearchParams(linkOf(name)));
  if (!store.isStarted) open();
  save();
}

/** @param {string} name */
function goToTab(name) {
  if (name === current) return;
  goOn(addressOf(linkOf(name)));
  showTab(name);
}

function followHistory() {
  const visit = arrive();
  links = { ...visit?.links, ...links };
  const { link, isWhole } = readLink(visit ? (visit.links[visit.open] ?? `tab=${visit.open}`) : location.hash);
  const [first] = Object.keys(tabs);
  const name = link.get("tab") ?? first;
  current = Object.hasOwn(tabs, name) ? name : first;
  const isShown = isWhole && current === name && restore(name, link);
  say("link-error", isShown ? "" : "This link is damaged or cut short, so its puzzle is not shown.");
  showTab(current);
}

/** @param {Record<string, Tab<any>>} all by the ids of their sections */
export function startTabs(all) {
  tabs = all;
  for (const [name, { store, describe }] of Object.entries(tabs)) {
    onClick(`tab-${name}`, () => goToTab(name));
    store.watch((state) => {
      links = { ...links, [name]: String(new URLSearchParams({ tab: name, ...describe(state) })) };
      save();
    });
  }
  for (const type of ["click", "input"]) addEventListener(type, () => say("link-error", ""));
  addEventListener("popstate", followHistory);
  followHistory();
}
