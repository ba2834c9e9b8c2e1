#!/bin/sh
# The runner must fail when it should.
. tests/support/script.sh

run_case() {
    echo "INSERT INTO cases(name, sql, want) VALUES ('planted', $1);" >"$work/planted.sql"
    tests/run "$work/planted.sql"
}

same "a right value passes" "1 passed, 0 failed, 0 skipped" "$(run_case "'SELECT 2', '2'" | tail -n 1)"
fails "a wrong value fails" "want 3, got 2" run_case "'SELECT 2', '3'"
fails "a NULL fails" "want 2, got NULL" run_case "'SELECT NULL', '2'"
fails "text is not a number" "want 2, got '2'" run_case "'SELECT ''2''', '2'"
fails "no rows fails" "got no rows" run_case "'SELECT 2 WHERE 0', '2'"
fails "an error fails" "got error" run_case "'SELECT boardcover(0, 0, 0)', '2'"
fails "a pattern can fail" "got 2" run_case "'SELECT 2', 'like: error%'"
fails "the last digit of a long count matters" "0 passed, 1 failed" \
    run_case "'SELECT ''162544900186359808000''', '''162544900186359808001'''"
fails "broken SQL fails" "exit status" run_case "'SELECT 2'"
: >"$work/empty.sql"
fails "a file with no case fails" "no check ran" tests/run "$work/empty.sql"
