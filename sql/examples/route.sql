-- The slides that bring the hole to a given cell. Prints nothing if it cannot get there, or is there already.
--
--   .parameter set :id 1      a row of `domino_puzzles`
--   .parameter set :row 1
--   .parameter set :col 5
.headers on
.mode column --reset
SELECT 'set :row, :col, and :id to the id of a row of domino_puzzles' AS problem
WHERE :row IS NULL OR :col IS NULL OR NOT EXISTS (SELECT * FROM domino_puzzles WHERE id = :id);

WITH RECURSIVE
    positions AS (SELECT p.* FROM domino_puzzles, domino_positions(n, m, dominoes_json) AS p WHERE id = :id),
    route AS (SELECT * FROM positions WHERE hole_row = :row AND hole_col = :col
              UNION ALL
              SELECT positions.* FROM route JOIN positions ON positions.ordinal = route.parent)
SELECT slides AS move, domino, direction, hole_row, hole_col FROM route WHERE slides > 0 ORDER BY slides;
