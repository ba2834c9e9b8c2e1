-- The scored boards with exactly one tiling.
.headers on
.mode column --reset
SELECT id, name, free_cells FROM board_report WHERE tilings = 1 ORDER BY id;
