// Keeps what each entry of the browser's history shows. A browser lets a page rewrite its address only now and then, and
// gives no notice before Back. So each change goes at once into the entry's record, and the address follows.

/**
 * The open tab's name, and the link of each tab that has been used.
 * @typedef {{open: string, links: Record<string, string>}} Visit
 */

// Safari allows 100 rewrites in 30 seconds.
const REWRITE_MS = 350;
const LAST_ENTRY = "last entry";

/** Serves where the browser refuses its storage. @type {Map<string, Visit>} */
const visits = new Map();
let entry = "";
let address = "";
let timer = 0;

const newEntry = () => `entry ${Math.random()}`;

function rewriteAddress() {
  timer = 0;
  if (history.state === entry && location.href !== address) history.replaceState(entry, "", address);
}

/** @param {string} key */
function stored(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Chromium forgets an entry's name if the address is rewritten while a reload is under way. */
function reloadedEntry() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return entry === "" && load?.type === "reload" ? stored(LAST_ENTRY) : null;
}

/** Takes up the entry that the browser has come to. Null if it is new. @returns {Visit | null} */
export function arrive() {
  entry = history.state ?? reloadedEntry() ?? newEntry();
  if (history.state === null) history.replaceState(entry, "");
  return visits.get(entry) ?? JSON.parse(stored(entry) ?? "null");
}

/** @param {Visit} visit @param {string} link */
export function record(visit, link) {
  address = link;
  timer ||= setTimeout(rewriteAddress, REWRITE_MS);
  visits.set(entry, visit);
  try {
    sessionStorage.removeItem(entry);
    sessionStorage.setItem(LAST_ENTRY, entry);
    sessionStorage.setItem(entry, JSON.stringify(visit));
  } catch {
    // A reload then has the address to go by.
  }
}

/** Starts an entry, from which Back returns to this one. @param {string} link */
export function goOn(link) {
  clearTimeout(timer);
  rewriteAddress();
  entry = newEntry();
  history.pushState(entry, "", link);
}
