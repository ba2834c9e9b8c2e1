-- Groups of scored boards that are the same but for turns, flips and blocked borders. The pieces turn and flip with
-- the board, and may be spelled in any way.
.headers on
.mode column --reset
SELECT group_concat(id, ' ') AS ids, shape
FROM (SELECT id, boardcover_canonical(h, w, rows_text) AS shape, boardcover_canonical(h, w, rows_text, pieces) AS puzzle
      FROM board_report WHERE status NOT IN ('unscored', 'invalid') ORDER BY id)
GROUP BY puzzle HAVING count(*) > 1 ORDER BY min(id);
