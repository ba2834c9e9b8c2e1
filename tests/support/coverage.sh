#!/bin/sh
# coverage.sh FOLDER PROGRAM...: reports the branch coverage of src/ from the profiles in the folder.
set -eu
folder=$1
shift
tool() { clang -print-prog-name="llvm-$1"; }
objects=$(printf -- '-object %s ' "$@")

"$(tool profdata)" merge -o "$folder/all.profdata" "$folder"/*.profraw
# shellcheck disable=SC2086 # one word per program
"$(tool cov)" show -instr-profile "$folder/all.profdata" -show-branches=count $objects "$1" src >"$folder/lines.txt"
# shellcheck disable=SC2086
"$(tool cov)" report -instr-profile "$folder/all.profdata" $objects "$1" src | awk -v lines="$folder/lines.txt" '
    NF == 13 && $11 > 0 { printf "%-32s %5d branches %4d missed %8s\n", $1, $11, $12, $13 }
    $1 == "TOTAL" { share = $13 + 0 }
    END { print "Each branch is in " lines; exit share < 95 }'
