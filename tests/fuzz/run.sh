#!/bin/sh
# run.sh PROGRAM SECONDS TARGET...: fuzzes each target. Its corpus and any find stay beside the program.
set -eu
program=$1 seconds=$2
shift 2

# In a seed, ~ stands for a line end and ! for a |. A first digit picks the size or the grid.
seeds() {
    case $1 in
    rows) printf '%s\n' '12.../#.#' '12["...", "\u002e#."]' '12… \n . . .' '12Torus: .../#.#' '01cubes:..!.#~~#.' ;;
    pieces) printf '%s\n' '1L3, I1*1' '22x3*1, I6, A./AA, #/##' '3pentominoes:one-sided*2' '1###/.#.:fixed, I2' \
        '4A=L3*1..2, L3*0..1, p*1..' '1hexomino*0..1' '1 ##~## , B = # # / # #' '5soma, 1x2x2, ##!#' '6trihexes, #/#' \
        '7triamonds, .###:fixed' '1A=I1, I2, L3*0..2;A, I2:fixed' ;;
    json) printf '%s\n' '[[1,2,1,3],[1,4,1,5],[2,1,3,1],[2, 2, 3, 2],[[2,3],[3,3]],[2.0,"4",3,4],{"a":2,"b":5,"c":3,"d":5}]' \
        '[[[1,1],[1,2],[2,1]],[[3,3],[4,4],[3,4]]]' '{"k":[true,false,null,-1.5e+3,"\n\u00e9"]}' ;;
    picture) printf '%s\n' '1AA.#/ABB./..B.' '2["aa.#", "a...", "\u0031..."]' '3AAB# \n A B B . \n 1…' '4A..#/A..A/....' \
        '5AA##/..##/####!A.##/..##/...#' '3[[[3,4],[4,4],[3,5]]]' '5[[[1,1,1],[1,1,2]]]' ;;
    problem) printf '%s\n' '["a",7,"\u0062"];[["a","7"],["b"],[7.0]]' '{"a":"0..1","b":2,"c":"1.."};[["a","b"],["b","c"],["b"]]' ;;
    sliding) printf '%s\n' 'LR.LR/ULRLR/DLRLR' 'cars:AA.Bo~x..B.~.CCC#' 'cars(B top):AA...~x..B.~.CCB#' '["LR.LR","ULRLR","DLRLR"]' ;;
    number) printf '%s\n' '9223372036854775807' ' +00123456789012345678901234567890.0 ' '-1.25e+2' ;;
    board_file) printf '%s\n' 'Title~2~2 2~#.~..~1 3~...~notes' 'h,w,rows_text,name~2,1,".~.",a' ;;
    domino_file) printf '%s\n' 'Title~2~1 3 1~1 2 1 3~1 1 0~notes' 'n;m;dominoes_json~1;3;"[[1,2,1,3]]"' ;;
    stored) seeds board_file && seeds domino_file && printf '# b\n1 2\n' ;;
    esac
}

for target in "$@"; do
    corpus=$program-$target
    mkdir -p "$corpus"
    seeds "$target" | tr '~!' '\r|' | split -l 1 - "$corpus/seed-"
    echo "fuzzing $target for $seconds s"
    FUZZ=$target "$program" -max_total_time="$seconds" -max_len=600 -verbosity=0 -print_final_stats=1 \
        -artifact_prefix="$program-find-" "$corpus"
done
