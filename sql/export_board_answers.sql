-- Prints the contest's output for `boards`: one answer a line, in the order of the ids.
.bail on
.mode list --reset
.headers off
DROP TABLE IF EXISTS temp.tiling_refusal;
CREATE TEMP TABLE tiling_refusal(ok CONSTRAINT "a puzzle has no answer: run score.sql, and see board_report" CHECK (ok));
INSERT INTO tiling_refusal SELECT NOT EXISTS (SELECT * FROM board_report WHERE status <> 'ok');
DROP TABLE tiling_refusal;

SELECT tilings_text FROM board_report ORDER BY id;
