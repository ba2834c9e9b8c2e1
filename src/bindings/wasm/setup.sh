#!/bin/sh
# Installs what is missing of the tools for the WebAssembly package. Run by `make npm-wasm`, which names the
# compiler and the C library's folders.
set -eu

missing=$(
    command -v npm >/dev/null || echo npm
    command -v "$WASM_CC" >/dev/null || echo clang
    [ -f "$($WASM_CC --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)" ] || echo libclang-rt-dev-wasm32
    command -v "$WASM_LD" >/dev/null || echo lld
    [ -f "$WASI_LIBC" ] || echo wasi-libc
    [ -f "$SQLITE_INCLUDE/sqlite3ext.h" ] || echo libsqlite3-dev
)
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Please install what Debian calls: $(echo "$missing" | tr '\n' ' ')" >&2
    echo "WASM_CC, WASM_LD, WASI_INCLUDE, WASI_LIBC and SQLITE_INCLUDE tell make where they are." >&2
    exit 1
fi
as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }
as_root apt-get update -qq
# shellcheck disable=SC2086 # one word per package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
