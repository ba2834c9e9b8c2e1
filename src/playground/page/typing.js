// Ties a field to a tab's state. Every key starts again from the state as it was before the typing, since on the way
// to 12 a side is 1, and on the way to 70 it is 7.
import { say } from "./dom.js";
import { isUndoKey } from "./undo.js";

/**
 * @template State
 * @typedef {object} Meaning
 * @property {(state: State) => string} textOf
 * @property {(text: string, state: State) => Partial<State> | string} read gives a change, or why the text makes none
 * @property {string} errorId
 */

/**
 * Returns the function that brings the field up to date.
 * @template {object} State
 * @param {HTMLInputElement} input
 * @param {import("./store.js").Store<State>} store
 * @param {Meaning<State>} meaning
 */
export function bindField(input, store, { textOf, read, errorId }) {
  let isTyping = false;
  let isRefused = false;
  let shown = "";

  function reset() {
    shown = textOf(store.state);
    if (input.value !== shown) input.value = shown;
    isRefused = false;
    input.ariaInvalid = "false";
  }

  input.addEventListener("input", () => {
    const start = store.before(input);
    const reading = read(input.value, start);
    const complaint = typeof reading === "string" ? reading : "";
    isRefused = typeof reading === "string";
    isTyping = true;
    store.change(typeof reading === "string" ? start : { ...start, ...reading }, input);
    isTyping = false;
    shown = textOf(store.state);
    input.ariaInvalid = String(complaint !== "");
    say(errorId, complaint);
  });
  input.addEventListener("change", () => store.end(input));
  input.addEventListener("blur", () => {
    store.end(input);
    reset();
  });
  input.addEventListener("keydown", (event) => {
    if (!isRefused || !isUndoKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    reset();
    say(errorId, "");
  });
  reset();
  return () => {
    if (!isTyping && textOf(store.state) !== shown) reset();
  };
}
