export type * from "./sqlite/index.mjs";
export { default } from "./sqlite/index.mjs";
