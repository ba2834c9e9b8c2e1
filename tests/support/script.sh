# shellcheck shell=sh
# Sourced by the test scripts. Gives a scratch folder, $work, and the checks.
set -u
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The sqlite3 shell on a database, with the extension loaded: shell DB COMMAND...
shell() {
    database=$1
    shift
    $SQLITE3 -batch -init /dev/null "$database" ".load $TILING_LIBRARY" "$@"
}

# same NAME WANT GOT
same() {
    if [ "$2" = "$3" ]; then echo "ok $1"; else printf 'FAIL %s: want\n%s\ngot\n%s\n' "$1" "$2" "$3" | sed '2,$s/^/    /'; fi
}

# fails NAME TEXT COMMAND...: the command exits with an error, and its output holds the text.
fails() {
    name=$1 text=$2
    shift 2
    if "$@" >"$work/output" 2>&1; then
        echo "FAIL $name: it succeeded"
    elif grep -qF -e "$text" "$work/output"; then
        echo "ok $name"
    else
        same "$name" "$text" "$(cat "$work/output")"
    fi
}
