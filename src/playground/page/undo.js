// Remembers a tab's earlier states, for its Undo button.
import { element, enable, onClick } from "./dom.js";

const MOST_REMEMBERED = 1000;

/** @template State */
export class Undo {
  /** @type {State[]} */
  #states = [];
  /** @type {unknown} */
  #gesture;
  #buttonId;

  /**
   * Ctrl+Z serves too, but for text, which has its own.
   * @param {string} buttonId
   * @param {(state: State) => void} restore
   * @param {() => boolean} dropUnfinished takes back a change that is only begun, if there is one
   */
  constructor(buttonId, restore, dropUnfinished = () => false) {
    this.#buttonId = buttonId;
    enable(buttonId, false);
    onClick(buttonId, () => {
      if (dropUnfinished()) return;
      const state = this.#states.pop();
      this.#gesture = undefined;
      enable(buttonId, this.#states.length > 0);
      if (state) restore(state);
    });
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not([type=radio])");
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!isUndo || isTyping || element(buttonId).closest("[hidden]")) return;
      // The browser would also take back the last thing typed in a field.
      event.preventDefault();
      element(buttonId).click();
    });
  }

  /** The changes of one gesture, such as a stroke or a typed word, are undone together. @param {State} before @param {unknown} [gesture] */
  remember(before, gesture) {
    if (gesture === undefined || gesture !== this.#gesture)
      this.#states = [...this.#states.slice(-MOST_REMEMBERED), before];
    this.#gesture = gesture;
    enable(this.#buttonId, true);
  }
}
