#!/bin/sh
# Prints the answers to a contest file or CSV file of either kind, one a line. `make score` runs this.
set -eu
usage="usage: make score FILE=input.txt [ANSWERS=output.txt] [DB=my.db] [PIECES=I2] [MOD=1000000007] [MEMORY=8GiB] [TIME=600]
   or: score_file.sh input.txt [my.db], with the other options in TILING_ANSWERS, TILING_PIECES and so on"
stop() { printf '%s\n' "$2" >&2 && exit "$1"; }
[ -n "${1:-}" ] || stop 2 "$usage"
database=${2:-:memory:} scripts=$(dirname "$0")
for path in "$1" ${TILING_ANSWERS:+"$TILING_ANSWERS"}; do [ -f "$path" ] || stop 2 "not a regular file: $path"; done
[ -s "${TILING_ANSWERS:-$0}" ] || stop 1 "the file of answers is empty: $TILING_ANSWERS"
case $database in -* | file:*) database=./$database ;; esac

library=$scripts/../../lib/tiling # where `make install` puts it
[ ! -d "$scripts/../build" ] || library=$scripts/../build/tiling

as_sql() { printf "nullif('%s, '')" "$(printf '%s|' "$1" | LC_ALL=C sed "s/'/''/g; \$s/|\$/'/")"; }
as_word() { printf '"%s"' "$(printf %s "$1" | LC_ALL=C sed 's/[\\"]/\\&/g')"; }

# Progress is for a person who waits, and would only clutter a log.
status=0 progress=0 errors=1
[ ! -t 2 ] || [ -z "${2:-}" ] || progress=1 errors=2
output=$(${SQLITE3:-sqlite3} -bail -batch -init /dev/null "$database" ".load $(as_word "${TILING_LIBRARY:-$library}")" \
    ".parameter init" "INSERT INTO temp.sqlite_parameters VALUES (':progress', $progress),
        (':file', $(as_sql "$1")), (':answers', $(as_sql "${TILING_ANSWERS:-}")),
        (':pieces', $(as_sql "${TILING_PIECES:-}")), (':mod', $(as_sql "${TILING_MOD:-}")),
        (':memory', $(as_sql "${TILING_MEMORY:-}")), (':time', $(as_sql "${TILING_TIME:-}"))" \
    ".read $(as_word "$scripts/score_file.sql")" 2>&"$errors") || status=1
printf %s "$output" | LC_ALL=C awk -v status=$status '
    /^([0-9]+|error)$/ { print; next }
    { fflush(); sub(/^(Runtime error|Error:?) near line [0-9]+[^:]*: /, ""); print | "cat >&2"; status = 1 }
    END { exit status }'
