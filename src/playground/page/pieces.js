// Edits the `pieces` argument. Its text is the only state, and the extension alone judges it.
import { element, field, make, onClick } from "./dom.js";
import { Grid, sameAs } from "./grid.js";

/** @type {Record<string, string>} */
const SHAPES = Object.fromEntries(
  `I1=# I2=## I3=### L3=#./## I4=#### O4=##/## T4=###/.#. S4=.##/##. L4=#./#./## F5=.##/##./.#. I5=#####
   L5=#./#./#./## N5=##../.### P5=##/##/#. T5=###/.#./.#. U5=#.#/### V5=#../#../### W5=#../##./.##
   X5=.#./###/.#. Y5=.#../#### Z5=##./.#./.##`
    .split(/\s+/)
    .map((pair) => pair.split("=")),
);
const FAMILIES = ["tetrominoes", "pentominoes"];
const SKETCH_SIDE = 6;
const SUPPLY = /\*([\d.]*)/;

/** A small picture of a named or drawn piece, if it is one. @param {string} name */
function icon(name) {
  const drawing = Object.hasOwn(SHAPES, name) ? SHAPES[name] : name;
  if (!/^[#./]{1,80}$/.test(drawing)) return "";
  const rows = drawing.split("/");
  const squares = rows.flatMap((row, r) => [...row].map((x, c) => (x === "#" ? `M${c * 6} ${r * 6}h5v5h-5z` : "")));
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "shape");
  svg.setAttribute("width", String(rows[0].length * 6));
  svg.setAttribute("height", String(rows.length * 6));
  path.setAttribute("d", squares.join(""));
  svg.append(path);
  return svg;
}

/** @param {import("./grid.js").Cell[]} cells */
function drawingOf(cells) {
  const [rows, cols] = [0, 1].map((axis) => {
    const places = cells.map((cell) => cell[axis]);
    const first = Math.min(...places);
    return Array.from({ length: Math.max(...places) - first + 1 }, (_, i) => first + i);
  });
  return rows.map((r) => cols.map((c) => (cells.some(sameAs([r, c])) ? "#" : ".")).join("")).join("/");
}

/** @param {(drawing: string) => void} add */
function startSketch(add) {
  /** @type {import("./grid.js").Cell[]} */
  let cells = [];
  let isAdding = true;
  const draw = () =>
    grid.draw(SKETCH_SIDE, SKETCH_SIDE, (cell) => ({ kind: cells.some(sameAs(cell)) ? "chosen" : "free" }));
  const grid = new Grid("sketch", "A piece of your own", {
    press(cell) {
      isAdding = !cells.some(sameAs(cell));
      this.drag?.(cell);
    },
    drag(cell) {
      cells = cells.filter((other) => !sameAs(cell)(other));
      if (isAdding) cells.push(cell);
      draw();
    },
  });
  onClick("add-sketch", () => {
    if (cells.length) add(drawingOf(cells));
    cells = [];
    draw();
  });
  draw();
}

/** Returns the function that shows a list of pieces. @param {(pieces: string) => void} onChange */
export function startPieces(onChange) {
  const text = field("pieces");
  const items = () =>
    text.value
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  /** @param {string[]} list */
  const change = (list) => {
    show(list.join(", "));
    onChange(text.value);
  };
  /** @param {string} name */
  const add = (name) => items().some((item) => item.replace(SUPPLY, "") === name) || change([...items(), name]);

  /** @param {string} item @param {number} index */
  function entry(item, index) {
    const name = item.replace(SUPPLY, "");
    const title = "How many: 2, or a range such as 0..3. Empty for any number.";
    const value = item.match(SUPPLY)?.[1] ?? "";
    const supply = make("input", { value, placeholder: "any", title, ariaLabel: `Supply of ${name}` });
    supply.addEventListener("input", () => {
      supply.value = supply.value.replace(/[^\d.]/g, "");
      text.value = items()
        .with(index, supply.value ? `${name}*${supply.value}` : name)
        .join(", ");
      onChange(text.value);
    });
    const remove = make("button", { type: "button", ariaLabel: `Remove ${name}` }, "✕");
    remove.onclick = () => {
      change(items().toSpliced(index, 1));
      element("more-pieces").focus();
    };
    return make("li", {}, icon(name), name, supply, remove);
  }

  /** @param {string} pieces */
  function show(pieces) {
    if (text.value !== pieces) text.value = pieces;
    const entries = items().slice(0, 200).map(entry);
    element("piece-list").replaceChildren(
      ...(entries.length ? entries : [make("li", {}, "None chosen, so L3 is used. ")]),
    );
  }

  for (const name of [...Object.keys(SHAPES), ...FAMILIES]) {
    const button = make(
      "button",
      { type: "button", ariaLabel: `Add ${name}`, onclick: () => add(name) },
      icon(name),
      name,
    );
    element("palette").append(button);
  }
  text.oninput = () => {
    show(text.value);
    onChange(text.value);
  };
  startSketch(add);
  return show;
}
