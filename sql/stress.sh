#!/bin/sh
# Tries a contest solution on many inputs, and shrinks the first that it fails. `make stress` runs this.
set -eu
usage="usage: make stress SOLUTION=./a.out [PROBLEM=boardcover|dominoes] [SEED=1] [TIME=5]
   or: stress.sh ./a.out, with the other options in TILING_PROBLEM, TILING_SEED and TILING_TIME"
stop() { printf '%s\n' "$2" >&2 && exit "$1"; }
solution=${1:-} problem=${TILING_PROBLEM:-boardcover} seed=${TILING_SEED:-1} seconds=${TILING_TIME:-5}
scripts=$(dirname "$0")
[ -n "$solution" ] || stop 2 "$usage"
case $problem in boardcover | dominoes) ;; *) stop 2 "PROBLEM is boardcover or dominoes, not $problem" ;; esac
case $seed in *[!0-9]* | ??????????*) stop 2 "SEED is a whole number of up to 9 digits, not $seed" ;; esac
case $seconds in *[!0-9]* | 0* | ??????*) stop 2 "TIME is a whole number of seconds, at least 1, not $seconds" ;; esac

# The name of a file is the program. Any other text is split at its blanks, and no shell reads it.
set -f
# shellcheck disable=SC2086
if [ -f "$solution" ]; then set -- "$solution"; else set -- $solution; fi
set +f
case ${1:-} in */*) ;; *) [ "$#" -ne 1 ] || [ ! -f "$1" ] || set -- "./$1" ;; esac
case ${1:-} in
*/*) [ -f "$1" ] && [ -x "$1" ] ;;
*) command -v -- "${1:-}" >/dev/null ;;
esac || stop 2 "not a program that can be run: ${1:-}; compile a source file, or name its interpreter, as in 'python3 a.py'"

library=$scripts/../../lib/tiling # where `make install` puts it
[ ! -d "$scripts/../build" ] || library=$scripts/../build/tiling
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'end_solution; exit 130' INT TERM

as_word() { printf '"%s"' "$(printf %s "$1" | LC_ALL=C sed 's/[\\"]/\\&/g')"; }
sql() {
    ${SQLITE3:-sqlite3} -bail -batch -init /dev/null "$work/trials.db" ".load $(as_word "${TILING_LIBRARY:-$library}")" \
        "PRAGMA synchronous = OFF" "$@"
}

# Runs the SQL that fills `trials`, writes each trial's input and answers, and prints how many there are.
write_trials() {
    sql "$@" ".cd $(as_word "$work")" "SELECT count(writefile(trial || '.in', input) + writefile(trial || '.out', answers)) FROM files"
}

end_solution() { [ ! -s "$work/pid" ] || [ -s "$work/status" ] || kill -9 "$(cat "$work/pid")" 2>/dev/null || true; }

# run TRIAL COMMAND...: leaves the output in $work/got, and the exit status in $work/status unless the time ran out. The limits on
# CPU time and files also end what the solution itself has started.
run() {
    input=$work/$1.in
    shift
    : >"$work/status"
    sleep "$seconds" &
    timer=$!
    (
        # shellcheck disable=SC3045 # every sh has these two
        (ulimit -t $((4 * seconds)) && ulimit -f 4096 && exec "$@") <"$input" >"$work/got" 2>"$work/errors" &
        echo $! >"$work/pid"
        wait $! && echo 0 >"$work/status" || echo $? >"$work/status"
        kill -9 "$timer" # a TERM would be lost if it came before the child has become `sleep`
    ) 2>/dev/null &
    runner=$!
    wait "$timer" 2>/dev/null && is_late=yes || is_late=
    end_solution
    wait "$runner" || true
    [ -z "$is_late" ] || : >"$work/status"
}

words() { { cat "$1" && echo; } | LC_ALL=C tr -s ' \t\r\n' '[\n*]' | LC_ALL=C sed '/^$/d'; }

# Sets $fault to what went wrong in the run, or to nothing. As at a judge, blanks and line ends do not matter.
judge() {
    fault=
    if ! read -r status <"$work/status"; then
        fault="a timeout, after $seconds s (TIME= allows more)"
    elif [ "$status" -gt 128 ] && signal=$(kill -l "$status" 2>/dev/null); then
        fault="a crash, by the signal $signal"
        [ "$signal" != XFSZ ] || fault="stray output, of several megabytes"
    elif [ "$status" -ne 0 ]; then
        fault="a crash, with exit status $status"
    elif ! words "$work/got" | cmp -s - "$work/$1.out"; then
        fault="a wrong answer"
        position=$(words "$work/got" | paste - "$work/$1.out" | awk -F '\t' '$1 "" != $2 "" { print NR; exit }')
        [ "$position" -eq 1 ] || fault="$fault, first in case $position"
        [ "$(words "$work/got" | wc -l)" -le "$(wc -l <"$work/$1.out")" ] || fault="stray output"
    fi
}

# first_failure COUNT COMMAND...: sets $trial to the first that fails, and keeps its files. It gives up at $deadline.
first_failure() {
    count=$1 trial=0
    shift
    while [ "$trial" -lt "$count" ] && { [ -z "$deadline" ] || [ "$(date +%s)" -lt "$deadline" ]; }; do
        trial=$((trial + 1))
        run "$trial" "$@"
        judge "$trial"
        [ -n "$fault" ] || continue
        kept_fault=$fault
        for file in "$trial.in" "$trial.out" got errors; do cp "$work/$file" "$work/kept.${file##*.}"; done
        return 0
    done
    return 1
}

show() { printf '\n%s\n' "$1" && head -c 2000 "$2" | head -n 40 | LC_ALL=C awk '{ print "    " $0 }'; }

deadline=
count=$(write_trials ".read $(as_word "$scripts/stress.sql")" "INSERT INTO seed VALUES ($seed)" ".read $(as_word "$scripts/stress_$problem.sql")")
if ! first_failure "$count" "$@"; then
    echo "Passed: $count inputs with $(sql "SELECT count(*) FROM trials") cases in all, from seed $seed."
    exit 0
fi

deadline=$(($(date +%s) + 10 + 2 * seconds))
while count=$(write_trials "INSERT INTO shrink VALUES ($trial)") && first_failure "$count" "$@"; do :; done

# An earlier failure's file is kept.
saved=stress-$problem.txt number=1
while [ -e "$saved" ] && ! cmp -s "$saved" "$work/kept.in"; do number=$((number + 1)) saved=stress-$problem-$number.txt; done
cp "$work/kept.in" "$saved"
echo "Failed: $kept_fault. The input is saved as $saved."
if [ "$(wc -l <"$saved")" -le 40 ]; then
    show "Input:" "$saved"
else
    printf '\nThe input has %s lines, with %s.\n' $(($(wc -l <"$saved"))) "$(sql "SELECT * FROM description")"
fi
show "Right answer:" "$work/kept.out"
show "Your output:" "$work/kept.got"
[ ! -s "$work/kept.errors" ] || show "Your standard error:" "$work/kept.errors"
exit 1
