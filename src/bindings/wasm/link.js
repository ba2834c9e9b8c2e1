// Links tiling.wasm into a running SQLite, whose memory and function table it shares, by the convention for
// dynamic linking in WebAssembly's tool-conventions.
import { imports } from "./imports.js";

const STACK_BYTES = 1 << 20;
const STACK_ALIGNMENT = 16;

// The section starts with a type and a length, and then these, all in LEB128.
function needsOf(module) {
  const bytes = new Uint8Array(WebAssembly.Module.customSections(module, "dylink.0")[0]).values();
  const number = () => {
    const byte = bytes.next().value;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const [, , dataBytes, alignmentBits, tableSlots] = Array.from({ length: 5 }, number);
  return { dataBytes, alignment: 2 ** alignmentBits, tableSlots };
}

// Never freed: the extension lasts as long as SQLite does.
function reserve(wasm, bytes, alignment) {
  const start = Math.ceil(wasm.alloc(bytes + alignment) / alignment) * alignment;
  wasm.heap8u().fill(0, start, start + bytes);
  return start;
}

/** Returns the extension's entry point, as a C function pointer. */
export async function link(wasm, module) {
  const table = wasm.functionTable();
  const pointerTo = (routine) => {
    const slot = table.grow(1);
    table.set(slot, routine);
    return slot;
  };
  const variable = (value) => new WebAssembly.Global({ value: "i32", mutable: true }, value);
  const needs = needsOf(module);
  const { exports } = await WebAssembly.instantiate(module, {
    env: {
      ...wasm.exports,
      ...imports(wasm),
      // The linker both exports and imports a weak symbol, and the C library has this one.
      strchrnul: (text, character) => exports.strchrnul(text, character),
      memory: wasm.memory,
      __stack_pointer: variable(reserve(wasm, STACK_BYTES, STACK_ALIGNMENT) + STACK_BYTES),
      __memory_base: reserve(wasm, needs.dataBytes, needs.alignment),
      __table_base: table.grow(needs.tableSlots),
    },
    "GOT.func": { sqlite3_free: variable(pointerTo(wasm.exports.sqlite3_free)) },
  });
  // Which of the two relocates the data depends on the linker's version.
  exports.__wasm_apply_data_relocs?.();
  exports.__wasm_call_ctors?.();
  return pointerTo(exports.sqlite3_tiling_init);
}
