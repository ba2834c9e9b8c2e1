#!/bin/sh
# The progress line, which appears after half a second.
. tests/support/script.sh

long_count() {
    shell :memory: "SELECT tiling_setting('progress', $1), tiling_setting('time_limit', 1)" "PRAGMA threads = 1" \
        "SELECT boardcover(201, 22, boardcover_rect(201, 22))" 2>&1
}
lines() { tr '\r' '\n' | grep -cE '^boardcover: +[0-9]+%, about [0-9.e+]+ (s|min|h) left'; }

same "a long count shows its progress" yes "$([ "$(long_count 1 | lines)" -gt 0 ] && echo yes)"
same "nothing is printed unasked" 0 "$(long_count 0 | lines)"
