-- Scores every stored puzzle that is due, with tiling_score_stored. Progress goes to standard error.
.bail on
.mode list --reset
.headers off
.timeout 60000
.once stderr
SELECT 'nothing to score' WHERE tiling_score_stored(NULL, 1) = 0;
.once stderr
SELECT printf('%s puzzles, %s: %,d', kind, status, puzzles) FROM main.score_summary;
