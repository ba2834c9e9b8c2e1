-- Makes 100 distinct levels with exactly one solution, and ranks them by their dead ends: the places where a piece
-- fits but no solution has it. They stay in the temporary table `levels`, to be stored with
--
--   INSERT INTO boards(name, h, w, rows_text) SELECT 'level ' || level, h, w, rows_text FROM levels;
.headers on
.mode column
DROP TABLE IF EXISTS temp.levels;
CREATE TEMP TABLE levels AS
WITH RECURSIVE
    seeds(seed) AS (SELECT 1 UNION ALL SELECT seed + 1 FROM seeds WHERE seed < 5000),
    drafts AS (SELECT seed, 6 AS h, 6 AS w, boardcover_random(6, 6, 24, seed) AS rows_text FROM seeds),
    distinct_levels AS (
        SELECT min(seed) AS seed, h, w, rows_text FROM drafts WHERE boardcover(h, w, rows_text) = 1
        GROUP BY boardcover_canonical(h, w, rows_text) ORDER BY 1 LIMIT 100),
    rated AS (
        SELECT *, (SELECT count(*) FROM boardcover_placements(h, w, rows_text) WHERE tilings = 0) AS dead_ends
        FROM distinct_levels)
SELECT row_number() OVER (ORDER BY dead_ends, seed) AS level, dead_ends, h, w, rows_text FROM rated;

SELECT * FROM levels ORDER BY level;
