#!/bin/sh
# record.sh N: counts the open N by N square, then confirms the count modulo a prime by a second method.
set -eu
n=$1
count=$($SQLITE3 -bail -init /dev/null :memory: ".load $BUILD/tiling" ".output /dev/null" \
    "SELECT tiling_setting('memory_limit', '20 GiB'), tiling_setting('time_limit', 0), tiling_setting('progress', 1)" \
    ".output" "SELECT boardcover($n, $n, boardcover_rect($n, $n))")
echo "$count"
ours=$(echo "$count" | awk '{ for (i = 1; i <= length; i++) r = (10 * r + substr($0, i, 1)) % 2147483647; printf "%d", r }')
theirs=$("$BUILD/tests/bench/residue" "$n")
echo "modulo 2147483647: $ours; by the second method: $theirs"
[ "$ours" = "$theirs" ]
