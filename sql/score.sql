-- Scores every stored puzzle that is new, edited, or was refused under a lower limit than today's.
--
-- The work is committed in 100 batches, so a run that is stopped keeps what it has done. A batch is scored from a
-- temporary copy, so other writers wait for one batch at most, and in WAL mode not at all.
-- Progress goes to standard error.
.bail on
.mode list
.headers off
.timeout 60000

CREATE TEMP TABLE tiling_guard(ok CONSTRAINT "this database is from a newer sqlite-tiling" CHECK (ok));
INSERT INTO tiling_guard SELECT max(version) = 1 FROM tiling_format;
DROP TABLE tiling_guard;

DELETE FROM board_scores WHERE id NOT IN (SELECT id FROM boards);
DELETE FROM domino_scores WHERE id NOT IN (SELECT id FROM domino_puzzles);

-- What an earlier run in this shell has left.
DROP VIEW IF EXISTS temp.tiling_score;
DROP VIEW IF EXISTS temp.tiling_save;
DROP VIEW IF EXISTS temp.tiling_progress;
DROP TABLE IF EXISTS temp.tiling_limits;
DROP TABLE IF EXISTS temp.tiling_queue;
DROP TABLE IF EXISTS temp.tiling_run;
DROP TABLE IF EXISTS temp.tiling_batch;
DROP TABLE IF EXISTS temp.tiling_board_scores;
DROP TABLE IF EXISTS temp.tiling_domino_scores;

CREATE TEMP TABLE tiling_limits AS
SELECT 'memory_limit' AS status, tiling_setting('memory_limit') AS value
UNION ALL SELECT 'time_limit', ifnull(nullif(tiling_setting('time_limit'), 0), 1e300);

CREATE TEMP TABLE tiling_queue(place INTEGER PRIMARY KEY, kind, id);
INSERT INTO tiling_queue(kind, id)
SELECT kind, id FROM score_backlog AS puzzle
WHERE refused_at IS NULL OR refused_at < (SELECT value FROM tiling_limits WHERE status = puzzle.status);

CREATE TEMP TABLE tiling_run AS
SELECT count(*) AS total, (count(*) + 99) / 100 AS batch_size, 0 AS saved, 0 AS just_saved FROM tiling_queue;
CREATE TEMP TABLE tiling_batch(kind, id, height, width, puzzle, pieces);
CREATE TEMP TABLE tiling_board_scores AS SELECT * FROM board_scores LIMIT 0;
CREATE TEMP TABLE tiling_domino_scores AS SELECT * FROM domino_scores LIMIT 0;

-- SQL has no procedures, so a trigger on a view stands in for each.
CREATE TEMP VIEW tiling_score AS SELECT 1;
CREATE TEMP TRIGGER tiling_score INSTEAD OF INSERT ON tiling_score BEGIN
    INSERT INTO tiling_board_scores
    SELECT id, score.*, (SELECT value FROM tiling_limits WHERE status = score.status), height, width, puzzle, pieces
    FROM tiling_batch, boardcover_score(height, width, puzzle, pieces) AS score WHERE kind = 'board';
    INSERT INTO tiling_domino_scores
    SELECT id, score.*, (SELECT value FROM tiling_limits WHERE status = score.status), height, width, puzzle
    FROM tiling_batch, domino_score(height, width, puzzle) AS score WHERE kind = 'domino';
END;

-- Saves the batch that is scored, and fetches the next.
CREATE TEMP VIEW tiling_save AS SELECT 1 AS batches_done;
CREATE TEMP TRIGGER tiling_save INSTEAD OF INSERT ON tiling_save BEGIN
    INSERT OR REPLACE INTO board_scores SELECT * FROM tiling_board_scores;
    INSERT OR REPLACE INTO domino_scores SELECT * FROM tiling_domino_scores;
    DELETE FROM tiling_board_scores;
    DELETE FROM tiling_domino_scores;
    DELETE FROM tiling_batch;
    UPDATE tiling_run SET just_saved = min(new.batches_done * batch_size, total - saved);
    UPDATE tiling_run SET saved = saved + just_saved;
    INSERT INTO tiling_batch
    SELECT kind, next.id, ifnull(h, n), ifnull(w, m), ifnull(rows_text, dominoes_json), pieces
    FROM tiling_run
    CROSS JOIN tiling_queue AS next ON place > saved AND place <= saved + batch_size
    LEFT JOIN boards ON kind = 'board' AND boards.id = next.id
    LEFT JOIN domino_puzzles ON kind = 'domino' AND domino_puzzles.id = next.id;
END;

CREATE TEMP VIEW tiling_progress AS
SELECT printf('scored %,d of %,d (%d%%)', saved, total, 100 * saved / total) FROM tiling_run WHERE just_saved > 0;

-- The shell has no loop either, and only a statement of its own can commit. Hence a line for each batch.
.output stderr
INSERT INTO tiling_save VALUES (0);
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
INSERT INTO tiling_score VALUES (1); INSERT INTO tiling_save VALUES (1); SELECT * FROM tiling_progress;
SELECT 'nothing to score' FROM tiling_run WHERE total = 0;
SELECT printf('%s puzzles, %s: %,d', kind, status, puzzles) FROM score_summary;
.output
