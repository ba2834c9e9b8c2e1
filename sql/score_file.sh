#!/bin/sh
# Prints the answers to a contest file or CSV file of either kind, one a line. `make score` runs this.
set -eu
usage="usage: make score FILE=input.txt [ANSWERS=output.txt] [DB=my.db] [MEMORY=8GiB] [TIME=600]
   or: [TILING_ANSWERS=output.txt] [TILING_MEMORY=8GiB] [TILING_TIME=600] score_file.sh input.txt [my.db]"
stop() { printf '%s\n' "$2" >&2 && exit "$1"; }
[ -n "${1:-}" ] || stop 2 "$usage"
file=$1 database=${2:-:memory:} answers=${TILING_ANSWERS:-} scripts=$(dirname "$0")
[ -f "$file" ] || stop 2 "not a regular file: $file"
[ -z "$answers" ] || [ -f "$answers" ] || stop 2 "not a regular file: $answers"
case $database in -* | file:*) database=./$database ;; esac

library=$scripts/../../lib/tiling # where `make install` puts it
[ ! -d "$scripts/../build" ] || library=$scripts/../build/tiling
library=${TILING_LIBRARY:-$library}

# In hexadecimal, no character can be taken for SQL or for the shell's quoting.
as_text() { echo "CAST(x'$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')' AS TEXT)"; }
as_word() { printf '"%s"' "$(printf %s "$1" | sed 's/[\\"]/\\&/g')"; }

run() {
    target=$1
    shift
    ${SQLITE3:-sqlite3} -bail -batch -init /dev/null "$target" ".load $(as_word "$library")" \
        ".parameter set :file \"$(as_text "$file")\"" ".parameter set :answers \"nullif($(as_text "$answers"), '')\"" "$@"
}

# fault_of READER [ARGUMENTS]: prints what is wrong with the file, if anything.
fault_of() {
    run :memory: "SELECT 1 FROM $1(readfile(:file)${2:-}) LIMIT 1" 2>&1 >/dev/null | sed "s/^.*\($1: \)/\1/"
}

# Prints "surely" if a line 'h w' stands above a row, and "likely" on weaker signs.
holds_boards() {
    LC_ALL=C tr -d '\000' <"$file" | LC_ALL=C tr '\r,;' '\n  ' | LC_ALL=C awk '
        NF == 0 { next }
        /^[ \t]*[.#][.# \t]*$/ { is_likely = 1; if (is_size) { print "surely"; is_likely = 0; exit } }
        tolower($0) ~ /rows.?text/ { is_likely = 1 }
        { is_size = /^[ \t]*[0-9]+[ \t]+[0-9]+[ \t]*$/ }
        /^[ \t]*[0-9]+[ \t]+[0-9]/ && !seen++ && is_size { is_likely = 1 }
        END { if (is_likely) print "likely" }'
}

# If neither reader takes the file, the likelier one reports the error.
reader=boardcover_read import=import_boards.sql answer=tilings_text report=board_report
fault=$(fault_of $reader)
if [ -n "$fault" ] && sign=$(holds_boards) && [ "$sign" != surely ]; then
    domino_fault=$(fault_of domino_read)
    if [ -z "$domino_fault" ] || [ -z "$sign" ]; then
        reader=domino_read import=import_dominoes.sql answer=reach report=domino_report fault=$domino_fault
    fi
fi
[ -n "$fault" ] || [ -z "$answers" ] || fault=$(fault_of $reader ', readfile(:answers)')
[ -z "$fault" ] || stop 1 "$fault"

# Progress is for a person who waits, and would only clutter a log.
progress=/dev/null
[ ! -t 2 ] || [ -z "${2:-}" ] || progress=stderr
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed "s|^\.output stderr|.output $progress|" "$scripts/score.sql" >"$scratch/score.sql"

# The answers are compared with what this file expects, whatever an earlier one has left in the database.
memory=$(as_text "${TILING_MEMORY:-}") time=$(as_text "${TILING_TIME:-}")
run "$database" "CREATE TEMP TABLE limits AS SELECT tiling_setting('memory_limit', $memory), tiling_setting('time_limit', $time)" \
    ".read $(as_word "$scripts/schema.sql")" ".read $(as_word "$scripts/$import")" ".read $(as_word "$scratch/score.sql")" \
    "CREATE TEMP TABLE answers AS SELECT case_no, $answer AS answer, tiling_imported.expected, error
     FROM tiling_imported CROSS JOIN $report USING (id) GROUP BY case_no" \
    "SELECT ifnull(answer, 'error') FROM answers ORDER BY case_no" \
    ".output $(as_word "$scratch/faults")" \
    "SELECT 'puzzle ' || case_no || ': ' || coalesce(error, 'expected ' || expected || ', but the answer is ' || answer, 'not scored')
     FROM answers WHERE answer IS NULL OR ltrim(expected, '0') NOT IN (ltrim(answer, '0'), ltrim(answer, '0') || '.0')
     ORDER BY case_no"
[ ! -s "$scratch/faults" ] || stop 1 "$(cat "$scratch/faults")"
