// Cells for pointer and keyboard, over one of the extension's pictures. The extension also says where the cells lie,
// so this one routine draws every grid.
import { element, make, makeSvg } from "./dom.js";
import { askQuietly } from "./queries.js";
import { cellAt, flat, rowsSql, shapeKey } from "./shape.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** `kind` holds the cell's classes. @typedef {{kind: string, label?: string, text?: string}} Look */
/**
 * Without `drag`, a press is a click, so a finger can still scroll the page.
 * @typedef {{press(index: number): void, drag?(index: number): void, release?(): void}} Handlers
 */

const AXES = ["row", "column", "layer"];
const DRAG_STEP_PIXELS = 4;
const ICON_SCALE = 0.45;

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The picture of an open board draws its cells as one path, in reading order. @param {Shape} shape */
async function outlineOf(shape) {
  const [{ svg }] = await askQuietly(`SELECT boardcover_svg(${shape.h}, ${shape.w}, ${rowsSql(shape)}) AS svg`);
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const path = picture.querySelector('path[d$="z"]')?.getAttribute("d") ?? "";
  return { viewBox: picture.getAttribute("viewBox") ?? "", corners: path.slice(1, -1).split("zM") };
}

/** @param {string} corners x and y in turn */
function centreOf(corners) {
  const numbers = corners.split(" ").map(Number);
  const mean = (/** @type {number} */ axis) =>
    numbers.reduce((sum, number, i) => (i % 2 === axis ? sum + number : sum), 0) / (numbers.length / 2);
  return { x: mean(0), y: mean(1) };
}

export class Grid {
  #shape = flat(0, 0);
  /** Empty until the shape's outline has come. @type {SVGElement[]} */
  #cells = [];
  /** @type {(index: number) => Look} */
  #lookOf = () => ({ kind: "" });
  /** @type {Promise<{viewBox: string, corners: string[]} | null>} */
  #outline = Promise.resolve(null);
  #focus = 0;
  /** @type {{x: number, y: number, index: number} | null} */
  #dragged = null;
  #image = make("img", { alt: "", hidden: true });
  #texts = makeSvg("g", { "aria-hidden": "true" });
  #frame;
  #grid;
  #handlers;

  /** @param {string} id @param {string} name @param {Handlers} handlers */
  constructor(id, name, handlers) {
    this.#handlers = handlers;
    this.#frame = element(id);
    this.#grid = makeSvg("svg", { role: "grid", "aria-label": `${name}. Arrows move, and Space presses a cell.` });
    this.#frame.append(this.#image, this.#grid);
    this.#grid.addEventListener("keydown", (event) => this.#onKey(event));
    // On the picture itself, this would make that a stop for Tab.
    this.#frame.addEventListener("focusin", (event) => this.#moveTabStop(this.#indexOf(event.target)));
    if (handlers.drag) this.#listenForDrags();
    else this.#grid.addEventListener("click", (event) => this.#press(this.#indexOf(event.target)));
  }

  /** @param {Shape} shape @param {(index: number) => Look} lookOf */
  draw(shape, lookOf) {
    this.#lookOf = lookOf;
    if (shapeKey(shape) !== shapeKey(this.#shape)) this.#reshape(shape);
    const texts = [];
    for (const [index, cell] of this.#cells.entries()) {
      const { kind, label = kind.split(" ")[0], text = "" } = lookOf(index);
      const place = cellAt(shape, index).map((number, axis) => `${AXES[axis]} ${number}`);
      cell.setAttribute("class", `cell ${kind}`);
      cell.setAttribute("aria-label", `${place.join(", ")}: ${label} ${text}`.trim());
      if (text)
        texts.push(makeSvg("text", { class: `on-${kind}`, ...centreOf(cell.getAttribute("points") ?? "") }, text));
    }
    this.#texts.replaceChildren(...texts);
  }

  /** @param {string} svg "" for none */
  showPicture(svg) {
    URL.revokeObjectURL(this.#image.src);
    this.#image.hidden = !svg;
    if (svg) this.#image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  }

  /** A small picture of these cells alone. @param {number[]} indexes */
  async iconOf(indexes) {
    const outline = await this.#outline;
    const corners = indexes.map((index) => outline?.corners[index] ?? "0 0");
    const numbers = corners.join(" ").split(" ").map(Number);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = numbers.filter((_, i) => i % 2 === axis);
      return [Math.min(...along), Math.max(...along)];
    });
    const [width, height] = [right - left, bottom - top];
    const frame = {
      class: "shape",
      viewBox: `${left} ${top} ${width} ${height}`,
      width: width * ICON_SCALE,
      height: height * ICON_SCALE,
    };
    return makeSvg("svg", frame, ...corners.map((points) => makeSvg("polygon", { points })));
  }

  /** @param {string} name */
  savePicture(name) {
    make("a", { href: this.#image.src, download: name }).click();
  }

  /** @param {Shape} shape */
  async #reshape(shape) {
    this.#shape = shape;
    this.#cells = [];
    this.#dragged = null;
    this.#grid.replaceChildren();
    // If SQLite cannot run, the puzzle's own queries say so.
    this.#outline = outlineOf(shape).catch(() => null);
    const outline = await this.#outline;
    if (!outline || shape !== this.#shape) return;
    const [, , width, height] = outline.viewBox.split(" ");
    this.#frame.style.setProperty("--width", width);
    this.#frame.style.setProperty("--height", height);
    this.#grid.setAttribute("viewBox", outline.viewBox);
    this.#cells = outline.corners.map((points) => makeSvg("polygon", { role: "gridcell", tabindex: -1, points }));
    for (let first = 0; first < this.#cells.length; first += shape.w) {
      this.#grid.append(makeSvg("g", { role: "row" }, ...this.#cells.slice(first, first + shape.w)));
    }
    this.#grid.append(this.#texts);
    this.#focus = 0;
    this.#moveTabStop(0);
    this.draw(shape, this.#lookOf);
  }

  /** -1 for anything but a cell. @param {EventTarget | null} target */
  #indexOf(target) {
    return target instanceof SVGElement ? this.#cells.indexOf(target) : -1;
  }

  /** @param {number} index */
  #moveTabStop(index) {
    if (index < 0) return;
    this.#cells[this.#focus].tabIndex = -1;
    this.#cells[index].tabIndex = 0;
    this.#focus = index;
  }

  /** @param {number} index */
  #press(index) {
    if (index < 0) return;
    this.#handlers.press(index);
    this.#handlers.release?.();
  }

  #listenForDrags() {
    this.#grid.classList.add("draggable");
    this.#grid.addEventListener("pointerdown", (event) => {
      const index = this.#indexOf(event.target);
      if (event.button !== 0 || index < 0) return;
      this.#grid.setPointerCapture(event.pointerId);
      this.#dragged = { x: event.clientX, y: event.clientY, index };
      this.#handlers.press(index);
    });
    this.#grid.addEventListener("pointermove", (event) => this.#dragTo(event.clientX, event.clientY));
    this.#grid.addEventListener("lostpointercapture", () => {
      this.#dragged = null;
      this.#handlers.release?.();
    });
  }

  /** A quick pointer skips cells, so this walks to it. @param {number} x @param {number} y */
  #dragTo(x, y) {
    const from = this.#dragged;
    if (!from) return;
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y) / DRAG_STEP_PIXELS);
    let last = from.index;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const index = this.#indexOf(
        document.elementFromPoint(from.x + (x - from.x) * share, from.y + (y - from.y) * share),
      );
      if (index < 0 || index === last) continue;
      last = index;
      this.#handlers.drag?.(index);
    }
    this.#dragged = { x, y, index: last };
  }

  /** The layers of a solid follow each other like rows. @param {KeyboardEvent} event */
  #onKey(event) {
    const { w } = this.#shape;
    if (Object.hasOwn(STEPS, event.key)) {
      const [down, right] = STEPS[event.key];
      const col = (this.#focus % w) + right;
      if (col >= 0 && col < w) this.#cells[this.#focus + down * w + right]?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      this.#press(this.#focus);
    } else return;
    event.preventDefault();
  }
}
