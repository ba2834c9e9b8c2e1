#!/bin/sh
# What version 0.1.0 stored, and its scripts, with today's library.
. tests/support/script.sh
. tests/support/stored.sh

rows() { plain ".dump boards domino_puzzles board_scores domino_scores" | grep '^INSERT'; }
for upgrade in ".read sql/schema.sql" "SELECT tiling_create_tables()"; do
    rm -f "$db" && plain ".read tests/support/format_1.sql"
    before=$(rows)
    shell "$db" "$upgrade" >/dev/null
    same "$upgrade keeps every row" "$before 2" "$(rows) $(plain "SELECT version FROM tiling_format")"
done

rm "$db" && plain ".read tests/support/format_1.sql"
low="SELECT 1 WHERE tiling_setting('memory_limit', '1 MiB') = 0"
same "what was refused, invalid or new is tried once" "4 0" \
    "$(shell "$db" "$low" "SELECT tiling_score_stored()" "SELECT tiling_score_stored()" | words)"
same "and a puzzle that was invalid may have an answer" "2 573147844013817084101 invalid memory_limit 1 1 1" "$(answers)"

git archive 896c107 sql >"$work/old.tar" 2>/dev/null || { echo "skip the old scripts: no git history" && exit; }
tar -xf "$work/old.tar" -C "$work"
rm "$db"
same "the old scripts score a file" "0 2 1514" "$(sh "$work/sql/score_file.sh" sql/examples/boards.txt "$db" | words)"
same "and export it" "$(cat sql/examples/boards.txt)" "$(shell "$db" ".read $work/sql/export_boards.sql")"
