// Edits the `pieces` argument. Its text is the only state, and the extension alone judges it.
import { element, field, make, makeSvg, say } from "./dom.js";
import { latticeOf } from "./shape.js";
import { startSketch } from "./sketch.js";

/** @type {Record<string, string>} */
const SHAPES = Object.fromEntries(
  `I1=# I2=## I3=### L3=#./## I4=#### O4=##/## T4=###/.#. S4=.##/##. L4=#./#./## F5=.##/##./.#. I5=#####
   L5=#./#./#./## N5=##../.### P5=##/##/#. T5=###/.#./.#. U5=#.#/### V5=#../#../### W5=#../##./.##
   X5=.#./###/.#. Y5=.#../#### Z5=##./.#./.##`
    .split(/\s+/)
    .map((pair) => pair.split("=")),
);

/** What the palette offers on each lattice. @type {Record<string, string[]>} */
const PALETTES = {
  "": [...Object.keys(SHAPES), "tetrominoes", "pentominoes"],
  cubes: [...Object.keys(SHAPES), "pentominoes", "soma", "tetracubes", "pentacubes"],
  hexagons: ["I1", "I2", "trihexes", "tetrahexes", "pentahexes"],
  triangles: ["I1", "I2", "triamonds", "tetriamonds", "pentiamonds", "hexiamonds", "heptiamonds"],
};
const MOST_LISTED = 200;
const SUPPLY = /\*([\d.]*)/;
const SUPPLY_HELP = "How many: a number such as 2, a range such as 0-3, or nothing for any number.";

/** A small picture of a named or drawn piece of squares, if it is one. @param {string} name */
function icon(name) {
  const drawing = Object.hasOwn(SHAPES, name) ? SHAPES[name] : name;
  if (!/^[#./]{1,80}$/.test(drawing)) return "";
  const rows = drawing.split("/");
  const squares = rows.flatMap((row, r) => [...row].map((x, c) => (x === "#" ? `M${c * 6} ${r * 6}h5v5h-5z` : "")));
  const size = { width: Math.max(...rows.map((row) => row.length)) * 6, height: rows.length * 6 };
  return makeSvg("svg", { class: "shape", ...size }, makeSvg("path", { d: squares.join("") }));
}

/** A supply as people type it, in the extension's notation; null if it is none. @param {string} typed */
function supplyOf(typed) {
  const match = typed.trim().match(/^(\d+)(?:\s*(\.\.|[-–…]|to)\s*(\d*))?$/);
  if (!match) return typed.trim() ? null : "";
  return match[2] ? `*${match[1]}..${match[3]}` : `*${match[1]}`;
}

/**
 * Returns the function that shows a list of pieces for a grid.
 * @param {(pieces: string, gesture?: unknown) => void} onChange
 */
export function startPieces(onChange) {
  const text = field("pieces");
  /** What the list stands for. While a supply is typed, the list is left alone. @type {string | null} */
  let listed = null;
  /** @type {string | null} */
  let lattice = null;
  /** One for each visit to a field, so that Undo takes back what was typed then. */
  let typing = {};
  const startTyping = () => {
    typing = {};
  };
  const items = () =>
    text.value
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  /** @param {string} name */
  const add = (name) =>
    items().some((item) => item.replace(SUPPLY, "") === name) || onChange([...items(), name].join(", "));
  const showSketch = startSketch(add);
  const iconOf = (/** @type {string} */ name) => (lattice === "" || lattice === "cubes" ? icon(name) : "");

  /** @param {string} item @param {number} index */
  function entry(item, index) {
    const name = item.replace(SUPPLY, "");
    const value = item.match(SUPPLY)?.[1] ?? "";
    const input = make("input", { value, placeholder: "any", title: SUPPLY_HELP, ariaLabel: `Supply of ${name}` });
    input.oninput = () => {
      const supply = supplyOf(input.value);
      input.ariaInvalid = String(supply === null);
      say("supply-error", supply === null ? `${SUPPLY_HELP} The answers are still for ${items()[index]}.` : "");
      if (supply === null || items()[index] === name + supply) return;
      listed = items()
        .with(index, name + supply)
        .join(", ");
      onChange(listed, typing);
    };
    input.onfocus = startTyping;
    input.onblur = () => {
      if (input.ariaInvalid === "true") input.value = items()[index]?.match(SUPPLY)?.[1] ?? "";
      input.ariaInvalid = "false";
      say("supply-error", "");
    };
    const remove = make("button", { type: "button", ariaLabel: `Remove ${name}` }, "✕");
    remove.onclick = () => {
      onChange(items().toSpliced(index, 1).join(", "));
      element("more-pieces").focus();
    };
    return make("li", {}, iconOf(name), name, input, remove);
  }

  /** @param {string} name */
  const offer = (name) =>
    make("button", { type: "button", ariaLabel: `Add ${name}`, onclick: () => add(name) }, iconOf(name), name);

  text.oninput = () => onChange(text.value, typing);
  text.onfocus = startTyping;
  return (/** @type {string} */ pieces, /** @type {string} */ grid) => {
    if (text.value !== pieces) text.value = pieces;
    if (lattice !== latticeOf(grid)) {
      lattice = latticeOf(grid);
      listed = null;
      element("palette").replaceChildren(...PALETTES[lattice].map(offer));
      showSketch(lattice);
    }
    if (listed === pieces) return;
    listed = pieces;
    const entries = items().slice(0, MOST_LISTED).map(entry);
    const none = lattice === "" || lattice === "cubes" ? "None chosen, so L3 is used. " : "Choose some pieces. ";
    element("piece-list").replaceChildren(...(entries.length ? entries : [make("li", {}, none)]));
    say("supply-error", "");
  };
}
