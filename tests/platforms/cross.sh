#!/bin/sh
# What a cross build must show besides the SQL cases. Run by the targets in rules.mk.
. tests/support/script.sh

$EMULATOR "$BUILD/cross/engines$EXE" || echo "FAIL engines: exit status $?"
same "the static library links and runs" 1514 "$($EMULATOR "$BUILD/cross/static$EXE" | tr -d '\r')"
same "so does the one file" 1514 "$($EMULATOR "$BUILD/cross/one_file$EXE" | tr -d '\r')"
same "and it loads as an extension" 2 "$(echo "SELECT outcome('SELECT boardcover(2, 3, ''.../...'')')" |
    TILING_LIBRARY=$BUILD/cross/loadable $SQLITE3 | tr -d '\r')"

case $TARGET in
*mingw*)
    same "the DLL needs only what Windows has" "KERNEL32.dll msvcrt.dll" \
        "$("$TARGET-objdump" -p "$BUILD/tiling.dll" | awk '/DLL Name/ { print $3 }' | LC_ALL=C sort | xargs)"
    ;;
aarch64*)
    same "the kernel adds with NEON" yes \
        "$("$TARGET-objdump" -d "$BUILD/obj/squares/kernel/kernel.o" | grep -qE 'add\s+v[0-9]+\.2d' && echo yes)"
    ;;
i686*)
    refusal=$(echo "SELECT outcome('SELECT tiling_setting(''memory_limit'', ''8 GiB'');
        SELECT boardcover(39, 39, boardcover_rect(39, 39))')" | $SQLITE3)
    same "a refusal does not advise a limit beyond reach" \
        "above memory_limit (2 GiB); a 32-bit program can have no more" "${refusal#*, }"
    ;;
*)
    same "the library needs only musl" libc.so "$(objdump -p "$BUILD/tiling.so" | awk '$1 == "NEEDED" { print $2 }')"
    ;;
esac
