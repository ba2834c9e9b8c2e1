#!/bin/sh
# sql/stress.sh, on a right solution of each contest and on solutions with one planted bug each.
. tests/support/script.sh
root=$PWD
case $TILING_LIBRARY in /*) ;; *) TILING_LIBRARY=$root/$TILING_LIBRARY ;; esac
cd "$work" || exit 1
cc -O1 -o contestant "$root/tests/support/contestant.c" || exit 1

# stress PROBLEM BUG
stress() { rm -f stress-*.txt && TILING_PROBLEM=$1 sh "$root/sql/stress.sh" "./contestant $1 $2"; }
saved() { xargs <"stress-$1.txt"; }

same "a right solution of BOARDCOVER passes" Passed "$(stress boardcover none | cut -d : -f 1)"
same "so does one for dominoes, on another seed" Passed "$(TILING_SEED=7 stress dominoes none | cut -d : -f 1)"

same "a failure is shown with both answers" "Failed: a wrong answer. The input is saved as stress-boardcover.txt.

Input:
    1
    1 1
    #

Right answer:
    1

Your output:
    0" "$(stress boardcover full)"
fails "an answer of 0" "a wrong answer" stress boardcover zero
fails "a missing turn" "a wrong answer" stress boardcover three-turns
same "is shrunk to one piece" "1 2 2 #. .." "$(saved boardcover)"
fails "a large answer" "a wrong answer" stress boardcover byte
fails "cells left from the case before" "a wrong answer" stress boardcover stale
same "need two cases" 2 "$(head -n 1 stress-boardcover.txt)"
fails "a crash at the largest width" "a crash, by the signal ABRT" stress boardcover crash
same "is shrunk to one blocked row" "1 1 20 ####################" "$(saved boardcover)"
# shellcheck disable=SC2016 # for the script to expand
printf '%s\n' '#!/bin/sh' 'printf %s "$(./contestant boardcover none)"' >terse && chmod +x terse
same "the last line end may be missing" Passed "$(sh "$root/sql/stress.sh" ./terse | cut -d : -f 1)"
fails "endless output" "stray output" sh "$root/sql/stress.sh" yes
fails "stray output" "stray output" stress boardcover chatter
timing_out() { (TILING_TIME=1 && export TILING_TIME && stress boardcover hang); }
fails "a timeout" "a timeout, after 1 s" timing_out

fails "dominoes given end first" "a wrong answer" stress dominoes end-first
same "need one domino" "1 3 1 1 3 1 2" "$(saved dominoes)"
fails "a hole that is shut in" "a wrong answer" stress dominoes shut-in
fails "a second case" "a wrong answer" stress dominoes one-case
fails "a large input is only described" "with 1 case of 9 by" stress dominoes short
fails "a deep recursion" "a crash" stress dominoes deep

# shellcheck disable=SC2016 # the point is that it is not expanded
odd='my $(touch marker) solution'
cp contestant "$odd"
same "a program's name may hold anything" "Passed no" "$(sh "$root/sql/stress.sh" "$odd" | cut -d : -f 1) $([ -e marker ] || echo no)"
fails "a missing program" "not a program that can be run: ./none" sh "$root/sql/stress.sh" ./none
fails "an unknown problem" "PROBLEM is boardcover or dominoes" stress sudoku none
