#!/bin/sh
# make install, uninstall and dist, and the C example in docs/installing.md.
. tests/support/script.sh
stage="$work/staging area"
prefix=$stage/opt/tiling

# BUILD, CC and CFLAGS still arrive through the environment.
unset MAKEFLAGS MAKELEVEL MFLAGS LIBDIR INCLUDEDIR DATADIR
quietly() { "$@" >"$work/log" 2>&1 || { echo "FAIL $*" && sed 's/^/    /' "$work/log"; }; }
files() { (cd "$1" && find . -type f | LC_ALL=C sort); }
example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" docs/installing.md | sed '/^```/d'; }
count="SELECT boardcover(6, 8, boardcover_rect(6, 8))"
[ "$(uname)" = Darwin ] && suffix=dylib || suffix=so

mkdir -p "$prefix/lib" && : >"$prefix/lib/other"
quietly make install DESTDIR="$stage" PREFIX=/opt/tiling
same "the libraries and the header are installed" "./include/tiling.h ./lib/libtiling.a ./lib/other ./lib/pkgconfig/tiling.pc ./lib/tiling.$suffix" \
    "$(files "$prefix" | grep -v '^./share/sqlite-tiling/' | xargs)"
same "so is all of sql/" "$(files sql)" "$(files "$prefix/share/sqlite-tiling")"

same "a file is scored from the installed place" "0 2 1514" "$(
    cd "$work" && env -u TILING_LIBRARY "$prefix/share/sqlite-tiling/score_file.sh" "$OLDPWD/sql/examples/boards.txt" | xargs)"
cp "$prefix/lib/tiling.$suffix" "$work/any-name.2.bin"
same "the library loads under any name" 1514 "$(TILING_LIBRARY=$work/any-name.2.bin shell :memory: "$count")"

# The defined global symbols: symbols NM_ARGUMENT...
symbols() { nm --defined-only "$@" | awk 'NF == 3 && $3 !~ /^_(init|fini)$/ { print $3 }' | LC_ALL=C sort | xargs; }

check_linking() {
    example c >"$work/count.c"
    same "the manual's C program links statically" 1514 "$(
        cd "$work" && export CPATH="$prefix/include" LIBRARY_PATH="$prefix/lib" &&
            eval "$(cd "$OLDPWD" && example sh | sed -n "s|^cc \(count.c -l\)|${CC:-cc} \1|p")" 2>&1)"
    same "the static library has one global symbol" sqlite3_tiling_init "$(symbols -g "$prefix/lib/libtiling.a")"
    same "and calls SQLite directly" 1 "$(nm -u "$prefix/lib/libtiling.a" | grep -c sqlite3_create_function_v2)"
    version=$(shell :memory: "SELECT tiling_version()")
    other=$(echo "$version" | tr 0-9 9)
    LC_ALL=C sed "s/$(echo "$version" | sed 's/\./[.]/g')/$other/g" "$prefix/lib/tiling.so" >"$work/other.so"
    same "a second build in one process is itself" "$other" "$(shell :memory: ".load $work/other" "SELECT tiling_version()")"
    same "the shared library exports only its entry points" "sqlite3_extension_init sqlite3_tiling_init" \
        "$(symbols -D "$prefix/lib/tiling.so")"
    same "and needs only the C library" libc "$(objdump -p "$prefix/lib/tiling.so" |
        awk '$1 == "NEEDED" && $2 !~ /^(libpthread|ld-linux)/ { sub(/\..*/, "", $2); print $2 }')"
}

check_archive() {
    quietly make dist BUILD="$work/dist"
    release=sqlite-tiling-$(shell :memory: "SELECT tiling_version()")
    quietly tar -xzf "$work/dist/$release.tar.gz" -C "$work"
    quietly make -j2 -C "$work/$release" install BUILD=build CFLAGS=-O0 DESTDIR= PREFIX="$work/unpacked"
    same "the archive builds and installs" 1514 "$(TILING_LIBRARY=$work/unpacked/lib/tiling shell :memory: "$count")"
    command -v pkg-config >/dev/null || { echo "skip pkg-config: it is not installed" && return; }
    same "the manual's C program links through pkg-config" 1514 "$(
        cd "$work" && export PKG_CONFIG_PATH="$work/unpacked/lib/pkgconfig" &&
            eval "$(cd "$OLDPWD" && example sh | sed -n "/pkg-config/s|^cc |${CC:-cc} |p")" 2>&1)"
}

case ${CFLAGS:-} in
*-fsanitize* | *-fprofile* | *--coverage*) echo "skip linking and the archive: the build is instrumented" ;;
*)
    if [ "$suffix" = so ]; then check_linking; else echo "skip linking: the checks read ELF files"; fi
    if [ -e .git ] && git rev-parse HEAD >/dev/null 2>&1; then check_archive; else echo "skip the archive: no git checkout"; fi
    ;;
esac

quietly make uninstall DESTDIR="$stage" PREFIX=/opt/tiling
same "uninstall leaves only what is not ours" "./opt/tiling/lib/other" \
    "$(cd "$stage" && find . -type f -o -name '*sqlite-tiling*')"
