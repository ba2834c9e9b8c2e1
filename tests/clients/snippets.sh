#!/bin/sh
# Runs the snippets of docs/clients.md, which are the blocks fenced as ```LANGUAGE CLIENT. Each must print the block
# fenced as ```text all, and then any ```text CLIENT. Clients wrap an error in words of their own, so from the
# fourth line on it is enough for a line to hold the wanted one.
. tests/support/script.sh
. tests/support/packages.sh

mkdir "$work/snippets"
clients=$(awk -v folder="$work/snippets" '
    /^```/ {
        file = NF == 2 ? folder "/" $2 ($1 == "```text" ? ".want" : "") : ""
        if (file != "" && $1 != "```text" && !seen[$2]++) print $2
        next
    }
    file != "" { print >file }' docs/clients.md)

jdbc=${CLASSPATH:-/usr/share/java/sqlite-jdbc.jar}
is_installed() {
    case $1 in
    shell) $SQLITE3 -version ;;
    python) "$python" -m pip --version ;;
    apsw) "$python" -m pip --version && "$python" -c 'import apsw' ;;
    better-sqlite3) node -e 'require("better-sqlite3")' ;;
    node-sqlite) node -e 'process.exit(require("node:sqlite").DatabaseSync.prototype.loadExtension ? 0 : 1)' ;;
    ruby) ruby -e 'require "sqlite3"' ;;
    php) php -r 'exit(class_exists("SQLite3") ? 0 : 1);' ;;
    perl) perl -MDBD::SQLite -e 1 ;;
    tcl) echo 'exit [catch {package require sqlite3}]' | tclsh ;;
    jdbc) javap -cp "$jdbc" org.sqlite.JDBC ;;
    sqlite-utils) command -v sqlite-utils ;;
    datasette) command -v datasette && command -v curl ;;
    esac >/dev/null 2>&1
}

run_snippet() (
    file=$work/$1.snippet
    cp "$work/snippets/$1" "$file" && cd "$work" || exit
    case $1 in
    shell) $SQLITE3 -batch -init /dev/null <"$file" ;;
    python | apsw) install_wheel && venv/bin/python "$file" ;;
    better-sqlite3) install_tarball && node <"$file" ;;
    node-sqlite) install_tarball && node --disable-warning=ExperimentalWarning <"$file" ;;
    ruby | perl) "$1" "$file" ;;
    php) php -d sqlite3.extension_dir="$(realpath build)" "$file" ;;
    tcl) tclsh "$file" ;;
    jdbc) java -cp "$jdbc" --source 11 "$file" ;;
    *) sh "$file" ;;
    esac 2>&1
)

# Prints its input, with each line that holds the wanted one cut down to that.
unwrap() {
    tr -d '\r' | awk 'NR == FNR { want[FNR] = $0; next }
        { print (FNR > 3 && want[FNR] != "" && index($0, want[FNR]) ? want[FNR] : $0) }' "$work/want" -
}

ln -s "$built" "$work/build"
skipped=
for client in ${CLIENTS:-$clients}; do
    if ! echo "$clients" | grep -qxF -e "$client"; then
        echo "FAIL $client: no such client; there are $(echo "$clients" | xargs)"
    elif is_installed "$client"; then
        cat "$work/snippets/all.want" >"$work/want" || exit
        [ ! -f "$work/snippets/$client.want" ] || cat "$work/snippets/$client.want" >>"$work/want"
        same "$client" "$(cat "$work/want")" "$(run_snippet "$client" | unwrap)"
    elif [ -n "${CLIENTS:-}" ]; then
        echo "FAIL $client: not installed"
    else
        echo "skip $client: not installed"
        skipped="$skipped $client"
    fi
done

# tests/run shows only failures, so `make test-clients` opens descriptor 3 for this.
[ -z "$skipped" ] || echo "skipped, as not installed:$skipped" 2>/dev/null >&3 || true
