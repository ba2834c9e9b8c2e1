// The entry for a copy of this folder, where no `exports` chooses between the other two.

const isNode = globalThis.process?.versions?.node !== undefined && globalThis.process.type !== "renderer";

/** @type {typeof import("./browser.js").default} */
export default async function sqlite3InitModule(...options) {
  const entry = await (isNode ? import("./node.js") : import("./browser.js"));
  return entry.default(...options);
}
