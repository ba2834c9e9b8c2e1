// Cells for pointer and keyboard, over one of the extension's pictures. Each layer has a panel of its own, so that a
// narrow screen can put them under each other.
import { element, make, makeSvg } from "./dom.js";
import { centreOf, outlineOf, parseSvg, viewBoxOf } from "./outline.js";
import { cellAt, flat, shapeKey } from "./shape.js";
import { listenForStrokes } from "./strokes.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** `kind` holds the cell's classes. @typedef {{kind: string, label?: string, text?: string}} Look */
/** @typedef {{polygon: SVGElement, centre: {x: number, y: number}, look: Look, caption?: SVGElement}} DrawnCell */

const AXES = ["row", "column", "layer"];

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} svg */
const urlOf = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

export class Grid {
  #shape = flat(0, 0);
  /** Empty until the shape's outline has come. @type {DrawnCell[]} */
  #cells = [];
  /** @type {Map<EventTarget | null, number>} */
  #indexes = new Map();
  /** @type {(index: number) => Look} */
  #lookOf = () => ({ kind: "" });
  #focus = 0;
  #picture = { svg: "", url: "" };
  #frame;

  /** @param {string} id @param {string} name */
  constructor(id, name) {
    this.#frame = element(id);
    this.#frame.setAttribute("role", "grid");
    this.#frame.setAttribute("aria-label", `${name}. Arrows move, and Space presses a cell.`);
  }

  /** @param {import("./strokes.js").Handlers} handlers */
  listen(handlers) {
    const indexOf = (/** @type {EventTarget | null} */ target) => this.#indexes.get(target) ?? -1;
    listenForStrokes(this.#frame, indexOf, handlers);
    this.#frame.addEventListener("focusin", (event) => this.#moveTabStop(indexOf(event.target)));
    this.#frame.addEventListener("keydown", (event) => {
      if (Object.hasOwn(STEPS, event.key)) this.#step(...STEPS[event.key]);
      else if (event.key === " " || event.key === "Enter") {
        handlers.press(this.#focus);
        handlers.release(true);
      } else return;
      event.preventDefault();
    });
  }

  /** Touches only the cells that look different now. @param {Shape} shape @param {(index: number) => Look} lookOf */
  draw(shape, lookOf) {
    this.#lookOf = lookOf;
    if (shapeKey(shape) !== shapeKey(this.#shape)) this.#reshape(shape);
    for (const [index, { look: old }] of this.#cells.entries()) {
      const look = lookOf(index);
      if (look.kind !== old.kind || look.label !== old.label || look.text !== old.text) this.#drawCell(index, look);
    }
  }

  /** @param {string} svg */
  showPicture(svg) {
    URL.revokeObjectURL(this.#picture.url);
    this.#picture = { svg, url: urlOf(svg) };
    for (const image of this.#frame.querySelectorAll("image")) image.setAttribute("href", this.#picture.url);
  }

  /** @param {string} name @param {(index: number) => string} textOf what to print on a blocked cell */
  savePicture(name, textOf = () => "") {
    const style = { fill: "#fff", "font-family": "sans-serif", "font-size": 8, "text-anchor": "middle", dy: ".35em" };
    const texts = this.#cells.flatMap(({ centre }, index) =>
      textOf(index) ? [makeSvg("text", { ...centre, ...style }, textOf(index))] : [],
    );
    const picture = parseSvg(this.#picture.svg);
    picture.append(...texts);
    const href = urlOf(texts.length ? new XMLSerializer().serializeToString(picture) : this.#picture.svg);
    make("a", { href, download: name }).click();
  }

  /** @param {number} index @param {Look} look */
  #drawCell(index, look) {
    const cell = this.#cells[index];
    const { kind, label = kind.replaceAll(" ", ", "), text = "" } = look;
    const place = cellAt(this.#shape, index).map((number, axis) => `${AXES[axis]} ${number}`);
    cell.look = look;
    cell.polygon.setAttribute("class", `cell ${kind}`);
    cell.polygon.setAttribute("aria-label", `${place.join(", ")}: ${label} ${text}`.trim());
    cell.caption?.remove();
    if (!text) return;
    cell.caption = makeSvg("text", { class: `on-${kind.split(" ")[0]}`, "aria-hidden": "true", ...cell.centre }, text);
    cell.polygon.after(cell.caption);
  }

  /** @param {Shape} shape */
  async #reshape(shape) {
    this.#shape = shape;
    this.#cells = [];
    this.#indexes.clear();
    this.#picture.svg = "";
    // The empty panels hold the board's place.
    for (const panel of this.#frame.children) panel.replaceChildren();
    // If SQLite cannot run, the puzzle's own queries say so.
    const outline = await outlineOf(shape).catch(() => null);
    if (!outline || shape !== this.#shape) return;
    this.#cells = outline.cells.map((corners) => ({
      polygon: makeSvg("polygon", { role: "gridcell", tabindex: -1, points: corners.join(" ") }),
      centre: centreOf(corners),
      look: { kind: "" },
    }));
    this.#indexes = new Map(this.#cells.map(({ polygon }, index) => [polygon, index]));
    this.#frame.replaceChildren(...outline.layers.map((box, layer) => this.#panel(outline.whole, box, layer)));
    this.#frame.classList.toggle("layered", shape.depth > 1);
    this.showPicture(this.#picture.svg || outline.svg);
    this.#focus = 0;
    this.#moveTabStop(0);
    this.draw(shape, this.#lookOf);
  }

  /** @param {import("./outline.js").Box} whole @param {import("./outline.js").Box} box @param {number} layer */
  #panel(whole, box, layer) {
    const { h, w } = this.#shape;
    const rows = Array.from({ length: h }, (_, row) => {
      const first = (layer * h + row) * w;
      return makeSvg("g", { role: "row" }, ...this.#cells.slice(first, first + w).map(({ polygon }) => polygon));
    });
    const image = makeSvg("image", { ...whole, "aria-hidden": "true" });
    const panel = makeSvg("svg", { role: "rowgroup", viewBox: viewBoxOf(box) }, image, ...rows);
    panel.style.setProperty("--width", String(box.width));
    panel.style.setProperty("--height", String(box.height));
    return panel;
  }

  /** @param {number} index */
  #moveTabStop(index) {
    if (index < 0) return;
    this.#cells[this.#focus].polygon.tabIndex = -1;
    this.#cells[index].polygon.tabIndex = 0;
    this.#focus = index;
  }

  /** The layers of a solid follow each other like rows. @param {number} down @param {number} right */
  #step(down, right) {
    const { w } = this.#shape;
    const col = (this.#focus % w) + right;
    if (col >= 0 && col < w) this.#cells[this.#focus + down * w + right]?.polygon.focus();
  }
}
