#!/bin/sh
# Runs the examples in the manual. Each page's ```sql blocks run in order on one database, and each must print
# what the ```text block after it shows, or nothing. A ```console block is a shell session: "$ " starts a command.
. tests/support/script.sh

# Writes the page's examples as $1/N.sql or $1/N.sh, with N.want beside them. N is the line number.
extract() {
    awk -v folder="$1" '
        /^```/ && kind != "" { may_be_output = kind == "sql"; kind = ""; next }
        /^```(sql|console)$/ { kind = substr($0, 4); name = sprintf("%s/%04d", folder, NR); printf "" >(name ".want"); next }
        /^```text$/ && may_be_output { kind = "output"; next }
        /^```/ { kind = "other"; next }
        kind == "sql" { print >(name ".sql"); next }
        kind == "console" && (goes_on || sub(/^\$ /, "")) { goes_on = /\\$/; print >(name ".sh"); next }
        kind == "console" || kind == "output" { print >(name ".want"); next }
        /./ { may_be_output = 0 }' "$2"
}

# Examples run in a copy of the project's root, where `sqlite3` and `build` are the ones under test.
mkdir "$work/bin"
printf '#!/bin/sh\nPATH="%s"\nexec %s -init /dev/null -batch "$@"\n' "$PATH" "$SQLITE3" >"$work/bin/sqlite3"
chmod +x "$work/bin/sqlite3"
built=$(cd "$BUILD" && pwd)

run_example() (
    cd "$(dirname "$1")/root" || exit
    unset MAKEFLAGS MAKELEVEL MFLAGS BUILD SQLITE3
    PATH=$work/bin:$PATH
    case $1 in
    *.sql) sqlite3 -header -column -cmd ".load build/tiling" examples.db <"$1" ;;
    *) sh "$1" ;;
    esac 2>&1
)

# Versions of the shell differ in how they align columns and introduce an error.
level() { sed -E -e 's/ +/ /g; s/^ //; s/ $//; /^[- ]+$/s/-+/-/g' -e 's/^(Runtime error|Error:?) near line [0-9]+: /Runtime error: /'; }

for page in README.md docs/*.md; do
    [ -f "$page" ] || continue
    folder=$work/$(basename "$page")
    mkdir -p "$folder/root"
    ln -s "$PWD/Makefile" "$PWD/sql" "$PWD/src" "$PWD/tests" "$folder/root"
    ln -s "$built" "$folder/root/build"
    extract "$folder" "$page"
    for example in "$folder"/*; do
        case $example in *.sql | *.sh) same "$page, line $(basename "${example%.*}")" "$(level <"${example%.*}.want")" "$(run_example "$example" | level)" ;; esac
    done
done
