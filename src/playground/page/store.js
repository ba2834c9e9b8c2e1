// Holds a tab's one state, and the earlier ones for Undo. The fields, the link and the answers all follow from it.

const MOST_REMEMBERED = 1000;

/** @template {object} State */
export class Store {
  #state;
  #isStarted = false;
  /** @type {State[]} */
  #past = [];
  /** @type {unknown} */
  #gesture;
  /** @type {((state: State, before: State) => void)[]} */
  #watchers = [];

  /** @param {State} first is shown once the first change starts the tab */
  constructor(first) {
    this.#state = first;
  }

  get state() {
    return this.#state;
  }

  get isStarted() {
    return this.#isStarted;
  }

  /** The state that Undo would restore. */
  get earlier() {
    return this.#past.at(-1);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {(state: State, before: State) => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * The changes of one gesture, such as a stroke or a typed word, are undone together.
   * @param {Partial<State>} parts
   * @param {unknown} [gesture]
   */
  change(parts, gesture) {
    if (this.#isStarted && !this.#holds(parts)) {
      if (!this.#isUnderWay(gesture)) this.#past = [...this.#past.slice(-MOST_REMEMBERED), this.#state];
      this.#gesture = gesture;
    }
    this.amend(parts);
  }

  /** A change that is no step of its own for Undo. @param {Partial<State>} parts */
  amend(parts) {
    if (this.#isStarted && this.#holds(parts)) return;
    const before = this.#state;
    this.#state = { ...before, ...parts };
    this.#isStarted = true;
    // A step that ends where it began leaves nothing to undo.
    if (this.earlier && this.#holds(this.earlier)) this.#forgetLast();
    this.#announce(before);
  }

  /** The state in which a gesture began. @param {unknown} gesture */
  before(gesture) {
    return (this.#isUnderWay(gesture) && this.earlier) || this.#state;
  }

  /** @param {unknown} gesture */
  end(gesture) {
    if (this.#isUnderWay(gesture)) this.#gesture = undefined;
  }

  undo() {
    const before = this.#state;
    this.#state = this.#forgetLast() ?? before;
    this.#announce(before);
  }

  #forgetLast() {
    this.#gesture = undefined;
    return this.#past.pop();
  }

  /** @param {unknown} gesture */
  #isUnderWay(gesture) {
    return gesture !== undefined && gesture === this.#gesture;
  }

  /** @param {Partial<State>} parts */
  #holds(parts) {
    return Object.entries(parts).every(([key, value]) => this.#state[/** @type {keyof State} */ (key)] === value);
  }

  /** @param {State} before */
  #announce(before) {
    for (const watcher of this.#watchers) watcher(this.#state, before);
  }
}
