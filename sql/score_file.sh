#!/bin/sh
# score_file.sh FILE [DB]: prints the answers to a contest file or CSV file of either kind, one a line. With DB, the
# puzzles and scores are kept there, and a second run does only what is left. TILING_LIBRARY names the extension.
set -eu
[ -n "${1:-}" ] || { echo "usage: make score FILE=input.txt [DB=my.db]" >&2 && exit 2; }
file=$1 database=${2:-:memory:} scripts=$(dirname "$0")
[ -f "$file" ] || { echo "no such file: $file" >&2 && exit 2; }
case $database in -* | file:*) database=./$database ;; esac

# In hexadecimal, no character of the name can be taken for SQL or for the shell's quoting.
name=$(printf %s "$file" | od -An -v -tx1 | tr -d ' \n')

run() {
    target=$1
    shift
    ${SQLITE3:-sqlite3} -bail -batch -init /dev/null "$target" ".load ${TILING_LIBRARY:-build/tiling}" \
        ".parameter set :file \"CAST(x'$name' AS TEXT)\"" "$@"
}
reads_as() { run :memory: "SELECT 1 FROM $1(readfile(:file)) LIMIT 1" >/dev/null 2>&1; }
looks_like_boards() { LC_ALL=C tr -d '\000 ' <"$file" | LC_ALL=C grep -qaiE '^[.#]+.?$|rows.?text'; }

# If neither reader takes the file, the likelier one reports the error.
if reads_as boardcover_read || { looks_like_boards && ! reads_as domino_read; }; then
    import=import_boards.sql answer=tilings_text report=board_report
else
    import=import_dominoes.sql answer=reach report=domino_report
fi

# Progress is for a person who waits, and would only clutter a log.
progress=/dev/null
[ ! -t 2 ] || [ -z "${2:-}" ] || progress=stderr
scores=$(mktemp)
trap 'rm -f "$scores"' EXIT
sed "s|^\.output stderr|.output $progress|" "$scripts/score.sql" >"$scores"

run "$database" ".read '$scripts/schema.sql'" ".read '$scripts/$import'" ".read '$scores'" \
    "CREATE TEMP TABLE answers AS SELECT case_no, $answer AS answer, error
     FROM tiling_imported CROSS JOIN $report USING (id) GROUP BY case_no" \
    "SELECT ifnull(answer, error) FROM answers ORDER BY case_no" \
    "CREATE TEMP TABLE guard(ok CONSTRAINT \"some puzzles have no answer\" CHECK (ok))" \
    "INSERT INTO guard SELECT count(error) = 0 FROM answers"
