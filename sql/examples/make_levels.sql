-- Makes 100 distinct levels with exactly one solution, and ranks them by their dead ends: the places where a piece
-- fits but no solution has it. They stay in the temporary table `levels`, to be stored with
--
--   INSERT INTO boards(name, h, w, rows_text, pieces) SELECT 'level ' || level, h, w, rows_text, pieces FROM levels;
--
-- Optional parameters: :h and :w (6 each), :cells (24) and :pieces. There may be fewer than 100 such levels.
.bail on
.headers on
.mode column --reset
DROP TABLE IF EXISTS temp.levels;
CREATE TEMP TABLE levels AS
WITH RECURSIVE
    seeds(seed) AS (SELECT 1 UNION ALL SELECT seed + 1 FROM seeds WHERE seed < 5000),
    size AS (SELECT ifnull(:h, 6) AS h, ifnull(:w, 6) AS w, ifnull(:cells, 24) AS cells, :pieces AS pieces),
    drafts AS (SELECT seed, h, w, boardcover_random(h, w, cells, seed, pieces) AS rows_text, pieces FROM seeds, size),
    distinct_levels AS (
        SELECT min(seed) AS seed, h, w, rows_text, pieces FROM drafts WHERE boardcover(h, w, rows_text, pieces) = 1
        GROUP BY boardcover_canonical(h, w, rows_text) ORDER BY 1 LIMIT 100),
    rated AS (
        SELECT *, (SELECT count(*) FROM boardcover_placements(h, w, rows_text, pieces) WHERE tilings = 0) AS dead_ends
        FROM distinct_levels)
SELECT row_number() OVER (ORDER BY dead_ends, seed) AS level, dead_ends, h, w, rows_text, pieces FROM rated;

SELECT level, dead_ends, h, w, rows_text FROM levels ORDER BY level;
SELECT 'no board tried has exactly one solution; try other :cells or :pieces' AS problem
WHERE NOT EXISTS (SELECT * FROM levels);
