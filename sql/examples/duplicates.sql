-- Groups of scored boards that are the same but for turns, flips and blocked borders.
.headers on
.mode column
SELECT group_concat(id, ' ') AS ids, shape
FROM (SELECT id, boardcover_canonical(h, w, rows_text) AS shape
      FROM board_report WHERE status NOT IN ('unscored', 'invalid') ORDER BY id)
GROUP BY shape HAVING count(*) > 1 ORDER BY min(id);
