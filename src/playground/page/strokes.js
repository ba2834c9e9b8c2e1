// Turns what a mouse or a finger does into strokes over cells.

/**
 * @typedef {object} Handlers
 * @property {(index: number) => void} press
 * @property {(index: number) => void} drag is told each further cell
 * @property {(isTap: boolean) => void} release
 */

const STEP_PIXELS = 4;
const LONGEST_TAP_PIXELS = 10;

/**
 * @param {HTMLElement} frame
 * @param {(target: EventTarget | null) => number} indexOf gives -1 for anything but a cell
 * @param {Handlers} handlers
 */
export function listenForStrokes(frame, indexOf, handlers) {
  /** @type {{start: PointerEvent, last: PointerEvent, index: number, isTap: boolean} | null} */
  let stroke = null;

  /** A quick pointer skips cells, so this walks to it. @param {PointerEvent} from @param {PointerEvent} to */
  function cellsBetween(from, to) {
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const steps = Math.ceil(Math.hypot(across, down) / STEP_PIXELS);
    return Array.from({ length: steps }, (_, step) => {
      const share = (step + 1) / steps;
      return indexOf(document.elementFromPoint(from.clientX + across * share, from.clientY + down * share));
    });
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== stroke?.start.pointerId) return;
    const isTap = stroke.isTap && event.type === "pointerup";
    stroke = null;
    handlers.release(isTap);
  }

  frame.addEventListener("pointerdown", (event) => {
    const index = indexOf(event.target);
    if (event.button !== 0 || !event.isPrimary || index < 0) return;
    frame.setPointerCapture(event.pointerId);
    stroke = { start: event, last: event, index, isTap: true };
    handlers.press(index);
  });
  frame.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.start.pointerId) return;
    const { start, last } = stroke;
    stroke.last = event;
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > LONGEST_TAP_PIXELS)
      stroke.isTap = false;
    // Elsewhere a finger is about to scroll the page.
    if (event.pointerType === "touch" && !frame.classList.contains("draggable")) return;
    for (const index of cellsBetween(last, event)) {
      if (index < 0 || index === stroke.index) continue;
      stroke.index = index;
      stroke.isTap = false;
      handlers.drag(index);
    }
  });
  frame.addEventListener("pointerup", end);
  frame.addEventListener("pointercancel", end);
}
