-- Groups of scored boards with the same `pieces` that are the same but for turns, flips and blocked borders.
.headers on
.mode column --reset
SELECT group_concat(id, ' ') AS ids, shape
FROM (SELECT id, upper(ifnull(nullif(trim(pieces), ''), 'L3')) AS pieces, boardcover_canonical(h, w, rows_text) AS shape
      FROM board_report WHERE status NOT IN ('unscored', 'invalid') ORDER BY id)
GROUP BY shape, pieces HAVING count(*) > 1 ORDER BY min(id);
