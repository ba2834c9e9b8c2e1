-- Queries in which SQLite may test a table's arguments again. The open 2x3 board has 2 tilings by L-trominoes, and 3
-- by dominoes.

-- Bounds, IS, and long lists of conditions.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('an OR of bounds with a NULL argument',
 'SELECT count(*) FROM boardcover_samples(2, 3, ''......'', NULL, 10, 7) WHERE ordinal <= 2 OR ordinal = 10',
 '3'),
('an OR of bounds in a join',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT count(*) FROM p, boardcover_samples(2, w, ''......'', pieces, 10) WHERE ordinal <= 2 OR ordinal = w + 7',
 '6'),
('an OR of bounds beside a bound from a join',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT count(*) FROM p, boardcover_samples(2, 3, ''......'', NULL, 10) WHERE ordinal <= w AND (ordinal < 2 OR ordinal = 3)',
 '4'),
('an OR of bounds on a file',
 'SELECT case_no FROM domino_read(''1 1 0  1 1 0  1 1 0'', NULL) WHERE case_no < 2 OR case_no = 3',
 '1; 3'),
('IS gives an argument', 'SELECT tilings FROM boardcover_score(2, 3, ''......'') WHERE arg_pieces IS ''I2''', '3'),
('IS gives a NULL',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT tilings FROM p, boardcover_score(2, w, ''......'') WHERE arg_pieces IS pieces',
 '2; 3'),
('IS beside the same argument',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT tilings FROM p, boardcover_score(2, w, ''......'', pieces) WHERE arg_pieces IS pieces',
 '2; 3'),
('an argument given as NULL',
 'SELECT arg_pieces, tilings FROM boardcover_score(2, 3, ''......'', NULL) WHERE arg_pieces IS NULL',
 'NULL|2'),
('a NULL argument reads as NULL',
 'SELECT arg_pieces, tilings FROM boardcover_score(2, 3, ''......'', NULL)',
 'NULL|2'),
('17 conditions',
 'SELECT count(*) FROM boardcover_samples(2, 3, ''......'', '''', 10, 7) WHERE ordinal < 20 AND ordinal < 21 AND ordinal < 22 AND ordinal < 23 AND ordinal < 24 AND ordinal < 25 AND ordinal < 26 AND ordinal < 27 AND ordinal < 28 AND ordinal < 29 AND ordinal < 30 AND ordinal < 31 AND ordinal < 32 AND ordinal < 33 AND ordinal < 34 AND ordinal < 35 AND ordinal < 36',
 '10'),
('a LEFT JOIN without NULLs',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT tilings FROM p LEFT JOIN boardcover_score(2, w, ''......'', ifnull(pieces, ''''))',
 '2; 3'));

-- No row goes missing in silence.
INSERT INTO cases(name, sql, want, since) SELECT *, 3031000 FROM (VALUES
('17 conditions and a NULL',
 'SELECT count(*) FROM boardcover_samples(2, 3, ''......'', NULL, 10, 7) WHERE ordinal < 20 AND ordinal < 21 AND ordinal < 22 AND ordinal < 23 AND ordinal < 24 AND ordinal < 25 AND ordinal < 26 AND ordinal < 27 AND ordinal < 28 AND ordinal < 29 AND ordinal < 30 AND ordinal < 31 AND ordinal < 32 AND ordinal < 33 AND ordinal < 34 AND ordinal < 35 AND ordinal < 36',
 'error: boardcover_samples: pieces is NULL, and SQLite drops such rows with more than 16 arguments and conditions; pass ifnull(..., '''') instead'));
INSERT INTO cases(name, sql, want, since) VALUES
('a LEFT JOIN with a NULL',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT tilings FROM p LEFT JOIN boardcover_score(2, w, ''......'', pieces)',
 CASE WHEN CAST(substr(sqlite_version(), 3) AS INTEGER) >= 31 THEN '2; 3' ELSE
 'error: boardcover_score: pieces is NULL, and SQLite drops such rows in a LEFT JOIN before version 3.31; pass ifnull(..., '''') instead' END,
 3026000);

-- A FULL JOIN runs the function once more, with NULL for the other table's columns.
INSERT INTO cases(name, sql, want, since) SELECT *, 3039000 FROM (VALUES
('the extra row of a FULL JOIN',
 'WITH p(w, pieces) AS (VALUES (3, NULL), (3, ''I2'')) SELECT w, status FROM p FULL JOIN boardcover_score(2, w, ''......'', pieces)',
 '3|''ok''; 3|''ok''; NULL|''invalid'''));

-- This board has far too many tilings to list.
INSERT INTO cases(name, sql, want, since, is_slow) VALUES
('a bound from a join ends the scan',
 'WITH k(n) AS (SELECT 2 UNION ALL SELECT 3) SELECT count(*) FROM boardcover_tilings(6, 60, boardcover_rect(6, 60)), k WHERE ordinal <= n',
 '5', 3026000, 1);

-- The count is from a recurrence along each arm, summed over the first square of each.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('single cells do not hide the shape of a board with large pieces',
 'WITH RECURSIVE r(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i < 119) SELECT boardcover(120, 120, group_concat(CASE WHEN i < 12 THEN printf(''%.120c'', ''.'') ELSE printf(''%.12c%.108c'', ''.'', ''#'') END, ''/''), ''I1, 9x9'', 1000003) FROM r',
 '525939'));
