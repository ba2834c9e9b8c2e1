// Edits the text of the `pieces` argument, an item at a time. What an item means is for the extension to say, so its
// blanks and line ends stay as they are.

const SUPPLY = /\*([^:]*)/;

/** The extension calls a piece with no name by its drawing. @param {string} piece */
export const isNamed = (piece) => !piece.includes("#");

/** @param {string} pieces */
export const itemsOf = (pieces) => pieces.split(",").filter((item) => item.trim());

/** The blank after a comma goes with it, unless a drawing is indented by it. @param {string[]} items */
export const listOf = (items) => items.join(",").replace(/^ (?!.*\n )/, "");

/** @param {string} item */
export const supplyOf = (item) => item.match(SUPPLY)?.[1].trim() ?? "";

/** @param {string} item @param {string} supply "" for any */
export function withSupply(item, supply) {
  const mark = supply && `*${supply}`;
  return SUPPLY.test(item) ? item.replace(SUPPLY, mark) : item + mark;
}

/** An item without its marks. @param {string} item */
export const bodyOf = (item) => listOf([item.split(/[:*]/)[0]]);

/** An item on one line, without its supply. @param {string} item */
export const labelOf = (item) =>
  withSupply(item, "")
    .trim()
    .replace(/\s*\n\s*/g, "/");

/** A supply as people type it, in the extension's notation; null if it is none. @param {string} typed */
export function readSupply(typed) {
  if (/^\s*(any)?\s*$/i.test(typed)) return "";
  const match = typed.trim().match(/^(\d+)(?:\s*(\.\.|[-–…]|to)\s*(\d*))?$/);
  return match && (match[2] ? `${match[1]}..${match[3]}` : match[1]);
}

/** The text takes the same supplies as their boxes. @param {string} pieces */
export function withSuppliesRead(pieces) {
  return pieces.replace(/\*([^:,]+)/g, (mark, typed) => {
    const supply = readSupply(typed);
    return supply === null ? mark : supply && `*${supply}`;
  });
}
