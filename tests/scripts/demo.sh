#!/bin/sh
. tests/support/script.sh

same "the demo gives the contests' answers" "0 2 1514 8 369721139984543177450748288425524538563024" \
    "$(shell :memory: ".read sql/demo.sql" | awk '/^[0-9]/ { printf "%s%s", gap, $3; gap = " " }')"
