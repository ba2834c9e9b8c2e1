// Finding and making elements. Text only ever enters the page as text nodes.

const LONGEST_SHORT_COUNT = 15;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, select or text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function makeSvg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  // A screen reader would say it again.
  if (text === "" || element(id).textContent !== text) element(id).textContent = text;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(String(count))} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} value */
export const option = (value, label = value) => make("option", { value }, label);

/** As text, since a Number would round them. @param {string} digits */
export function grouped(digits) {
  const head = digits.length % 3 || 3;
  return digits.slice(0, head) + digits.slice(head).replace(/\d{3}/g, ",$&");
}

/** A long count can be copied. @param {string} id @param {string} digits */
export function sayCount(id, digits) {
  const isLong = digits.length > LONGEST_SHORT_COUNT;
  say(id, grouped(digits));
  element(id).classList.toggle("long", isLong);
  element(id).previousElementSibling?.querySelector("button")?.remove();
  if (isLong) element(id).previousElementSibling?.append(copyButton("the count", digits));
}

/** Marks the counts that will not arrive. @param {string[]} ids */
export function giveUpOn(ids) {
  for (const id of ids) if (element(id).textContent === "…") say(id, "–");
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. @param {string} id @param {boolean} isEnabled */
export function enable(id, isEnabled) {
  element(id).ariaDisabled = String(!isEnabled);
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  element(id).addEventListener("click", () => element(id).ariaDisabled === "true" || action());
}

/** @param {HTMLElement} button @param {() => string} text */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Select it to copy";
    }
    setTimeout(() => button.replaceChildren(label ?? ""), 1500);
  });
}

/** @param {string} what @param {string} text */
export function copyButton(what, text) {
  const button = make("button", { type: "button", className: "copy", ariaLabel: `Copy ${what}` }, "Copy");
  copyOnClick(button, () => text);
  return button;
}
