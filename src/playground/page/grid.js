// A grid of cells for pointer and keyboard, over one of the extension's pictures.
import { element, make } from "./dom.js";

/** @typedef {[number, number]} Cell row and column, from 1 */
/** @typedef {{kind: string, label?: string, text?: string}} Look */
/** @typedef {{press(cell: Cell): void, drag?(cell: Cell): void, release?(): void}} Handlers */

export const LONGEST_SIDE = 64;

/** @type {Record<string, Cell>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Cell} a */
export const sameAs = (a) => (/** @type {Cell} */ b) => a[0] === b[0] && a[1] === b[1];

/** @param {number} h @param {number} w */
export const fits = (h, w) => [h, w].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE);

export class Grid {
  #h = 0;
  #w = 0;
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {Cell} */
  #focus = [1, 1];
  /** @type {Cell | null} */
  #dragged = null;
  #image = make("img", { alt: "", hidden: true });
  #frame;
  #grid;
  #handlers;

  /** @param {string} id @param {string} name @param {Handlers} handlers */
  constructor(id, name, handlers) {
    this.#handlers = handlers;
    this.#frame = element(id);
    this.#grid = make("div", { role: "grid", ariaLabel: `${name}. Arrows move, and Space presses a cell.` });
    this.#frame.append(this.#image, this.#grid);
    this.#grid.onkeydown = (event) => this.#onKey(event);
    this.#grid.onpointerdown = (event) => {
      if (event.button !== 0) return;
      this.#grid.setPointerCapture(event.pointerId);
      this.#dragged = this.#cellAt(event);
      handlers.press(this.#dragged);
    };
    this.#grid.onpointermove = (event) => this.#dragTo(this.#cellAt(event));
    this.#grid.onlostpointercapture = () => {
      this.#dragged = null;
      handlers.release?.();
    };
  }

  /** @param {number} h @param {number} w @param {(cell: Cell) => Look} lookOf */
  draw(h, w, lookOf) {
    if (h !== this.#h || w !== this.#w) this.#resize(h, w);
    for (const [r, row] of this.#cells.entries()) {
      for (const [c, cell] of row.entries()) {
        const { kind, label = kind, text = "" } = lookOf([r + 1, c + 1]);
        cell.className = `cell ${kind}`;
        cell.ariaLabel = `row ${r + 1}, column ${c + 1}: ${label} ${text}`.trim();
        cell.textContent = text;
      }
    }
  }

  /** @param {string} svg "" for none */
  showPicture(svg) {
    URL.revokeObjectURL(this.#image.src);
    this.#image.hidden = !svg;
    if (svg) this.#image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  }

  /** @param {string} name */
  savePicture(name) {
    make("a", { href: this.#image.src, download: name }).click();
  }

  /** @param {number} h @param {number} w */
  #resize(h, w) {
    this.#h = h;
    this.#w = w;
    this.#frame.style.setProperty("--h", String(h));
    this.#frame.style.setProperty("--w", String(w));
    const makeCell = () => make("div", { role: "gridcell", tabIndex: -1 });
    this.#cells = Array.from({ length: h }, () => Array.from({ length: w }, makeCell));
    this.#grid.replaceChildren(...this.#cells.map((row) => make("div", { role: "row" }, ...row)));
    this.#focus = [1, 1];
    this.#cells[0][0].tabIndex = 0;
    for (const [r, row] of this.#cells.entries()) {
      for (const [c, cell] of row.entries()) cell.onfocus = () => this.#moveTabStop([r + 1, c + 1]);
    }
  }

  /** @param {Cell} cell */
  #elementAt([row, col]) {
    return this.#cells[row - 1][col - 1];
  }

  /** @param {Cell} cell */
  #moveTabStop(cell) {
    this.#elementAt(this.#focus).tabIndex = -1;
    this.#elementAt(cell).tabIndex = 0;
    this.#focus = cell;
  }

  /** @param {number} row @param {number} col @returns {Cell} */
  #nearest(row, col) {
    return [Math.min(Math.max(row, 1), this.#h), Math.min(Math.max(col, 1), this.#w)];
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const { top, left, height, width } = this.#grid.getBoundingClientRect();
    return this.#nearest(
      Math.ceil(((clientY - top) / height) * this.#h),
      Math.ceil(((clientX - left) / width) * this.#w),
    );
  }

  /** A quick pointer skips cells, so this walks to it. @param {Cell} goal */
  #dragTo(goal) {
    while (this.#dragged && !sameAs(goal)(this.#dragged)) {
      const [row, col] = this.#dragged;
      this.#dragged = [row + Math.sign(goal[0] - row), col + Math.sign(goal[1] - col)];
      this.#handlers.drag?.(this.#dragged);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = STEPS[event.key];
    if (step) {
      this.#elementAt(this.#nearest(this.#focus[0] + step[0], this.#focus[1] + step[1])).focus();
    } else if (event.key === " " || event.key === "Enter") {
      this.#handlers.press(this.#focus);
      this.#handlers.release?.();
    } else return;
    event.preventDefault();
  }
}
