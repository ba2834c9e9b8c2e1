#!/bin/sh
# What a cross build must show besides the SQL cases. Run by `make test-arm64`, `test-musl` and `test-windows`.
. tests/support/script.sh

$EMULATOR "$BUILD/cross/engines$EXE" || echo "FAIL engines: exit status $?"
same "the static library links and runs" 1514 "$($EMULATOR "$BUILD/cross/static$EXE" | tr -d '\r')"

case $TARGET in
*mingw*)
    same "the DLL needs only what Windows has" "KERNEL32.dll msvcrt.dll" \
        "$("$TARGET-objdump" -p "$BUILD/tiling.dll" | awk '/DLL Name/ { print $3 }' | LC_ALL=C sort | xargs)"
    ;;
aarch64*)
    same "the kernel adds with NEON" yes \
        "$("$TARGET-objdump" -d "$BUILD/obj/cover/kernel/kernel.o" | grep -qE 'add\s+v[0-9]+\.2d' && echo yes)"
    ;;
*)
    same "the library needs only musl" libc.so "$(objdump -p "$BUILD/tiling.so" | awk '$1 == "NEEDED" { print $2 }')"
    ;;
esac
