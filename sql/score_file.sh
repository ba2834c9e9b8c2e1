#!/bin/sh
# score_file.sh FILE [DB]: prints the answers to a contest file or CSV file of either kind, one a line. With DB, the
# puzzles and scores are kept there, and a second run does only what is left. TILING_LIBRARY names the extension,
# and TILING_MEMORY and TILING_TIME set its limits.
set -eu
[ -n "${1:-}" ] || { echo "usage: make score FILE=input.txt [DB=my.db] [MEMORY=8GiB] [TIME=600]" >&2 && exit 2; }
file=$1 database=${2:-:memory:} scripts=$(dirname "$0")
[ -f "$file" ] || { echo "not a regular file: $file" >&2 && exit 2; }
case $database in -* | file:*) database=./$database ;; esac

# In hexadecimal, no character can be taken for SQL or for the shell's quoting.
as_text() { echo "CAST(x'$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')' AS TEXT)"; }

run() {
    target=$1
    shift
    ${SQLITE3:-sqlite3} -bail -batch -init /dev/null "$target" ".load ${TILING_LIBRARY:-build/tiling}" \
        ".parameter set :file \"$(as_text "$file")\"" "$@"
}
reads_as() { run :memory: "SELECT 1 FROM $1(readfile(:file)) LIMIT 1" >/dev/null 2>&1; }
looks_like_boards() { LC_ALL=C tr -d '\000 ' <"$file" | LC_ALL=C grep -qaiE '^[.#]+.?$|rows.?text'; }

# If neither reader takes the file, the likelier one reports the error.
if reads_as boardcover_read || { looks_like_boards && ! reads_as domino_read; }; then
    import=import_boards.sql answer=tilings_text report=board_report kind=board
else
    import=import_dominoes.sql answer=reach report=domino_report kind=domino
fi

# Progress is for a person who waits, and would only clutter a log.
progress=/dev/null
[ ! -t 2 ] || [ -z "${2:-}" ] || progress=stderr
scores=$(mktemp)
trap 'rm -f "$scores"' EXIT
sed "s|^\.output stderr|.output $progress|" "$scripts/score.sql" >"$scores"

memory=$(as_text "${TILING_MEMORY:-}") time=$(as_text "${TILING_TIME:-}")
run "$database" "CREATE TEMP TABLE limits AS SELECT tiling_setting('memory_limit', $memory), tiling_setting('time_limit', $time)" \
    ".read '$scripts/schema.sql'" ".read '$scripts/$import'" ".read '$scores'" \
    "CREATE TEMP TABLE answers AS SELECT case_no, id, $answer AS answer, error
     FROM tiling_imported CROSS JOIN $report USING (id) GROUP BY case_no" \
    "SELECT ifnull(answer, 'error') FROM answers ORDER BY case_no" \
    "CREATE TEMP TABLE faults AS SELECT case_no, error FROM answers WHERE error IS NOT NULL UNION ALL
     SELECT case_no, 'expected ' || expected || ', but the answer is ' || c.answer
     FROM answers CROSS JOIN score_checks AS c USING (id) WHERE kind = '$kind' AND c.error IS NULL AND NOT agrees" \
    ".output stderr" "SELECT 'puzzle ' || case_no || ': ' || error FROM faults ORDER BY case_no" \
    "CREATE TEMP TABLE guard(ok CONSTRAINT \"some answers are missing or not as expected\" CHECK (ok))" \
    "INSERT INTO guard SELECT count(*) = 0 FROM faults"
