// A tab's Undo button, and Ctrl+Z.
import { element, enable, onClick } from "./dom.js";

/** @param {KeyboardEvent} event */
export const isUndoKey = (event) =>
  (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";

/**
 * @template {object} State
 * @param {string} buttonId
 * @param {import("./store.js").Store<State>} store
 * @param {() => boolean} dropUnfinished takes back a change that is only begun, if there is one
 */
export function startUndo(buttonId, store, dropUnfinished = () => false) {
  enable(buttonId, false);
  store.watch(() => enable(buttonId, store.canUndo));
  const undo = () => {
    if (!dropUnfinished() && store.canUndo) store.undo();
  };
  onClick(buttonId, undo);
  addEventListener("keydown", (event) => {
    // A text or a size that is not yet loaded is no part of the state, and keeps the browser's own undo.
    const isInDraft = event.target instanceof Element && event.target.matches(".draft");
    if (!isUndoKey(event) || isInDraft || element(buttonId).closest("[hidden]")) return;
    event.preventDefault();
    undo();
  });
}
