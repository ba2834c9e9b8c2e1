# shellcheck shell=sh
# Sourced after script.sh: runs the scripts in sql/ on a database, $db.
# shellcheck disable=SC2154 # script.sh sets $work
db=$work/my.db

fresh() { rm -f "$db" "$db"-* && shell "$db" ".read sql/schema.sql"; }
plain() { $SQLITE3 -batch -init /dev/null "$db" "$@"; }
score() { shell "$db" "$@" ".read sql/score.sql" 2>&1; }
run() { shell "$db" ".read sql/$1.sql"; }
import() { shell "$db" ".parameter set :file \"'$2'\"" ${3:+".parameter set :answers \"'$3'\""} ".read sql/import_$1.sql"; }
words() { tr -s ' \n' '  ' | sed 's/^ //; s/ $//'; }
answers() { plain "SELECT ifnull(answer, status) FROM puzzle_report ORDER BY kind, id" | words; }
