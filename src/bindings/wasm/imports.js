// What tiling.wasm needs beyond SQLite's exports: a clock, UTF-16, strtoul, and the routines that take variable
// arguments. Those arrive as one pointer, so each routine is also its own va_list twin.
import { format } from "./format.js";

const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

export function imports({ memory, exports }) {
  // Views are made afresh, because memory that grows detaches the old ones.
  const heap = () => new Uint8Array(memory.buffer);
  const view = () => new DataView(memory.buffer);

  function read(address, longest = Infinity) {
    if (address === 0) return null;
    const bytes = heap();
    let text = "";
    for (let at = address; text.length < longest && bytes[at] !== 0; at++) text += String.fromCharCode(bytes[at]);
    return text;
  }

  function write(text, address, room) {
    if (room > 0) heap().set(bytesOf(`${text.slice(0, room - 1)}\0`), address);
    return address;
  }

  function expand(pattern, first) {
    let next = first;
    const take = (size) => {
      next = (Math.ceil(next / size) + 1) * size;
      return next - size;
    };
    const word = () => view().getInt32(take(4), true);
    return format(read(pattern), {
      integer: (bits) => (bits === 64 ? view().getBigInt64(take(8), true) : BigInt(word())),
      real: () => view().getFloat64(take(8), true),
      string: (longest) => read(word(), longest),
      stringToFree() {
        const address = word();
        const text = read(address);
        exports.sqlite3_free(address);
        return text;
      },
    });
  }

  function snprintf(address, room, pattern, list) {
    const text = expand(pattern, list);
    write(text, address, room);
    return text.length;
  }

  function mprintf(pattern, list) {
    const text = expand(pattern, list);
    const address = exports.sqlite3_malloc(text.length + 1);
    return address && write(text, address, text.length + 1);
  }

  function utf16ToUtf8(address, bytes, target, room) {
    const units = heap().slice(address, address + bytes);
    const text = new TextDecoder(units[0] === 0xfe ? "utf-16be" : "utf-16le").decode(units);
    return new TextEncoder().encodeInto(text, heap().subarray(target, target + room)).written;
  }

  // A console has no line to write over, so each report of progress gets its own.
  function print(text) {
    const line = new TextDecoder().decode(bytesOf(text)).trim();
    if (line) console.warn(line);
    return text.length;
  }

  return {
    host_milliseconds: () => performance.now(),
    host_malloc: exports.malloc,
    host_free: exports.free,
    host_strtoul: (digits, _end, base) => Number.parseInt(read(digits), base),
    host_snprintf: snprintf,
    host_vsnprintf: snprintf,
    host_fprintf: (_stream, pattern, list) => print(expand(pattern, list)),
    host_fputs: (text) => print(read(text)),
    host_fflush: () => 0,
    host_utf16_to_utf8: utf16ToUtf8,
    sqlite3_mprintf: mprintf,
    sqlite3_vmprintf: mprintf,
    sqlite3_snprintf: (room, address, pattern, list) => write(expand(pattern, list), address, room),
    sqlite3_vtab_config: (db, option) => exports.sqlite3__wasm_vtab_config(db, option, 0),
  };
}
