-- boardcover_score, domino_score, boardcover_canonical, and what all table-valued functions share.

-- Scores.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('a board',
 'SELECT status, tilings, tilings_text, round(log10_tilings, 12), free_cells, regions, why_none, error FROM boardcover_score(2, 7, ''...#.../...#...'')',
 '''ok''|4|''4''|0.602059991328|12|2|NULL|NULL'),
('a long count',
 'SELECT tilings, tilings_text, round(log10_tilings, 11) FROM boardcover_score(2, 300, boardcover_rect(2, 300))',
 '''1267650600228229401496703205376''|''1267650600228229401496703205376''|30.1029995664'),
('a count of ten digits',
 'SELECT round(log10_tilings, 11) FROM boardcover_score(2, 90, boardcover_rect(2, 90))',
 '9.03089986992'),
('a power of ten',
 'SELECT tilings, log10_tilings = 1 FROM boardcover_score(3, 3, boardcover_rect(3, 3), ''trominoes'')',
 '10|1'),
('no free cell', 'SELECT * FROM boardcover_score(1, 1, ''#'')', '''ok''|1|''1''|0.0|0|0|NULL|NULL'),
('no tiling',
 'SELECT * FROM boardcover_score(3, 6, ''...###/...#../####..'')',
 '''ok''|0|''0''|NULL|10|2|''the region at row 2, column 5 has 4 cells, not a multiple of 3, but each piece covers 3''|NULL'),
('regions do not join at corners', 'SELECT regions FROM boardcover_score(2, 2, ''.#/#.'')', '2'),
('invalid',
 'SELECT * FROM boardcover_score(2, 3, ''.../..'')',
 '''invalid''|NULL|NULL|NULL|NULL|NULL|NULL|''boardcover_score: row 2 has 2 cells, but w is 3'''),
('NULL',
 'SELECT * FROM boardcover_score(2, NULL, ''.'')',
 '''invalid''|NULL|NULL|NULL|NULL|NULL|NULL|''boardcover_score: w is NULL'''),
('memory_limit',
 'SELECT tiling_setting(''memory_limit'', ''40 KiB''); SELECT status, tilings, error LIKE ''%memory_limit%'' FROM boardcover_score(39, 39, boardcover_rect(39, 39))',
 '''memory_limit''|NULL|1'),
('dominoes',
 'SELECT * FROM domino_score(3, 3, ''[[1,1,1,2],[2,1,2,2],[3,1,3,2],[2,3,3,3]]'')',
 '''ok''|3|2|1|3|NULL'),
('invalid dominoes',
 'SELECT * FROM domino_score(1, 3, NULL)',
 '''invalid''|NULL|NULL|NULL|NULL|''domino_score: dominoes_json is NULL'''),
('broken JSON', 'SELECT status FROM domino_score(1, 3, ''['')', '''invalid'''));

-- Every reason for a count of 0.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('why: one cell',
 'SELECT why_none FROM boardcover_score(1, 1, ''.'')',
 '''the region at row 1, column 1 has 1 cell, not a multiple of 3, but each piece covers 3'''),
('why: uncoverable',
 'SELECT why_none FROM boardcover_score(1, 3, ''...'')',
 '''no piece can cover row 1, column 1'''),
('why: the sweep',
 'SELECT why_none FROM boardcover_score(3, 9, boardcover_rect(3, 9))',
 '''no arrangement of the pieces covers the region at row 1, column 1'''),
('why: forced',
 'SELECT why_none FROM boardcover_score(2, 3, ''#.#/...'', ''I2'')',
 '''once the forced pieces are laid, no piece can cover row 2, column 1'''),
('why: colours',
 'SELECT why_none FROM boardcover_score(4, 4, ''#.../..../..../...#'', ''I2'')',
 '''coloured like a chessboard, the board has 6 dark cells and 8 light, but each domino covers one cell of each colour'''),
('why: stripes',
 'SELECT why_none FROM boardcover_score(6, 6, boardcover_rect(6, 6), ''L4'')',
 '''coloured in alternate rows, the board has 18 dark cells and 18 light, but each piece covers 2 more of one colour than of the other, and adding or subtracting 2 for each of 9 pieces never makes 0'''),
('why: supply',
 'SELECT why_none FROM boardcover_score(2, 3, boardcover_rect(2, 3), ''L3*1'')',
 '''the board has 6 cells, but the pieces that must be used cover 3'''),
('why: the rest',
 'SELECT why_none FROM boardcover_score(2, 3, boardcover_rect(2, 3), ''L3, I1*1'')',
 '''the board has 6 cells; the pieces that must be used leave 5, not a multiple of 3'''),
('why: no arrangement',
 'SELECT why_none FROM boardcover_score(2, 4, boardcover_rect(2, 4), ''I4*1, O4*1'')',
 '''no arrangement of the pieces covers the board and uses up the supply'''));

-- Tables in joins, views and subqueries.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('a join with the same column names',
 'WITH p(h, w, rows_text, pieces) AS (VALUES (2, 3, ''.../...'', ''I2''), (2, 3, ''x'', ''I2''), (2, 2, ''../..'', ''I2''), (2, 3, ''.../...'', NULL), (2, 3, ''.../...'', ''I3'')) SELECT h, tilings FROM p, boardcover_score(h, w, rows_text, pieces)',
 '2|3; 2|NULL; 2|2; 2|2; 2|1'),
('the function named first',
 'CREATE TABLE p(w); INSERT INTO p VALUES (3), (6); SELECT tilings FROM boardcover_score(2, w, boardcover_rect(2, w)), p',
 '2; 4'),
('OR', 'SELECT tilings FROM boardcover_score(2, 3, ''.../...'') WHERE tilings = 2 OR status = ''invalid''', '2'),
('a subquery', 'SELECT (SELECT reach FROM domino_score(1, column1, ''[]'')) FROM (VALUES (1), (3))', '0; NULL'),
('an untrusted view',
 'PRAGMA trusted_schema = OFF; CREATE VIEW v AS SELECT tilings FROM boardcover_read(''1 1'' || char(10) || ''#''), boardcover_score(h, w, rows_text); SELECT * FROM v',
 '1'),
('arguments as columns',
 'SELECT arg_h, arg_rows_text, tilings FROM boardcover_score WHERE arg_h = 2 AND arg_w = 3 AND arg_rows_text = ''......'' AND arg_h > 1',
 '2|''......''|2'),
('an argument twice', 'SELECT tilings FROM boardcover_score(2, 3, ''......'') WHERE arg_h = 1 + 2', 'no rows'),
('a missing argument',
 'SELECT * FROM boardcover_score(2, 3)',
 'error: boardcover_score: the argument rows_text is missing'));

-- boardcover_canonical.
INSERT INTO cases(name, sql, want) VALUES
('canonical', 'SELECT boardcover_canonical(4, 4, ''####/#..#/#.##/#.##'')', '''##./...'''),
('canonical of a bar', 'SELECT boardcover_canonical(3, 1, ''...'')', '''...'''),
('canonical of nothing', 'SELECT boardcover_canonical(2, 2, ''####'')', '''#'''),
('canonical of a bad board',
 'SELECT boardcover_canonical(1, 2, ''.'')',
 'error: boardcover_canonical: row 1 has 1 cell, but w is 2');

-- With the pieces.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3009000, 0 FROM (VALUES
('a flip turns one-sided pieces too',
 'SELECT boardcover_canonical(2, 3, ''.../.##'', ''L4:one-sided'') = boardcover_canonical(2, 3, ''.../##.'', ''L4:one-sided''), boardcover_canonical(2, 3, ''.../.##'', ''L4:one-sided'') = boardcover_canonical(2, 3, ''.../##.'', ''J4:one-sided'')',
 '0|1'),
('any spelling of the pieces',
 'SELECT boardcover_canonical(2, 3, ''.../.##'', ''I2, L3*1..2, O4*1'') = boardcover_canonical(2, 3, ''.../##.'', ''X=##/##*1, ##/#.*1, l3*0..1, dominoes''), boardcover_canonical(2, 3, ''.../.##'', NULL) = boardcover_canonical(2, 3, ''##./...'', ''L3'')',
 '1|1'),
('another supply',
 'SELECT boardcover_canonical(2, 3, ''.../...'', ''I2, L3*1..'') = boardcover_canonical(2, 3, ''.../...'', ''I2, L3*1'')',
 '0'),
('the list reads back',
 'SELECT boardcover_canonical(2, 3, ''.../...'', ''I2:fixed*1.., S4:one-sided*2, L3*0..3'')',
 '''.../... ##./.##:one-sided*2,##/#.*0..3,##:fixed*1..'''));

-- Each kind of proof by colours. T4 covers 3 of one colour and 1 of the other, and O4 and I2 as many of each.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('pieces of several sizes',
 'SELECT why_none FROM boardcover_score(3, 3, ''.../.../...'', ''I2, O4'')',
 '''the region at row 1, column 1 has 9 cells, not a multiple of 2, but each piece covers a multiple of 2'''),
('pieces that are all balanced',
 'SELECT why_none FROM boardcover_score(4, 4, ''#.../..../..../...#'', ''I2, O4'')',
 '''coloured like a chessboard, the board has 6 dark cells and 8 light, but each piece covers as many dark cells as light'''),
('too great a difference',
 'SELECT why_none FROM boardcover_score(6, 6, ''#.#.../....../....../....../....../...#.#'', ''I2, T4*1'')',
 '''coloured like a chessboard, the board has 14 dark cells and 18 light, but all the pieces together cover at most 2 more of one colour than of the other'''),
('a difference that never comes',
 'SELECT why_none FROM boardcover_score(4, 4, boardcover_rect(4, 4), ''I2, T4*1'')',
 '''coloured like a chessboard, the board has 8 dark cells and 8 light, but for these pieces, dark minus light is always 2 plus a multiple of 4'''));

-- The default pieces add nothing to a canonical form.
INSERT INTO cases(name, sql, want) VALUES
('however they are given',
 'SELECT boardcover_canonical(2, 2, ''../.#''), boardcover_canonical(2, 2, ''../.#'', NULL), boardcover_canonical(2, 2, ''../.#'', ''''), boardcover_canonical(2, 2, ''../.#'', ''V=##/#.:one-sided*0..''), boardcover_canonical(2, 2, ''../.#'', ''L3*1'') LIKE ''#./.. %*1''',
 '''#./..''|''#./..''|''#./..''|''#./..''|1');

-- Guesses, and placed pieces in a canonical form. Dominoes on 2x3 take one guess at the first column, and one at the second.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('guesses',
 'SELECT guesses, guesses FROM boardcover_score(2, 3, ''.../...'', ''I2'')',
 '2|2'),
('none where every step is forced',
 'SELECT guesses FROM boardcover_score(2, 3, ''.../...'', ''L3'', ''AA./A..'')',
 '0'),
('none at a dead end',
 'SELECT guesses FROM boardcover_score(1, 3, ''...'')',
 '0'),
('a single piece with one place',
 'SELECT guesses FROM boardcover_score(1, 4, ''....'', ''I1, I4*1'')',
 '0'),
('a piece that may stay in the box is not single',
 'SELECT guesses FROM boardcover_score(1, 4, ''....'', ''I1, I4*0..1'')',
 '1'),
('no guesses for a bad puzzle',
 'SELECT status, guesses FROM boardcover_score(1, 1, ''?'')',
 '''invalid''|NULL'),
('a canonical form shows the placed pieces',
 'SELECT boardcover_canonical(3, 3, ''###/.../...'', NULL, ''###/.zz/..z''), boardcover_canonical(2, 3, ''.../...'', NULL, ''[]''), boardcover_canonical(1, 3, ''...'', ''I2'', ''[[[1,1],[1,2]]]'')',
 '''../.A/AA''|''.../...''|''./A/A ##:fixed,#/#:fixed'''),
('a placed piece must be one of the pieces',
 'SELECT boardcover_canonical(2, 3, ''.../...'', NULL, ''AA./...'')',
 'like: error: boardcover_canonical: %placed%'));

-- Guesses on larger boards.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('the spelling of the pieces changes no guess',
 'SELECT a.guesses = b.guesses, a.guesses > 10 FROM boardcover_score(5, 5, boardcover_rect(5, 5), ''L5*1, Y5*1, T5*1, P5*1, W5*1'') AS a, boardcover_score(5, 5, boardcover_rect(5, 5), ''W5*1, P5*1, ###/.#./.#.*1, Y5*1, L5*1'') AS b',
 '1|1'),
('too many tilings to go through',
 'SELECT guesses FROM boardcover_score(12, 12, boardcover_rect(12, 12), ''I2'')',
 'like: error: boardcover_score: this board needs about % h, above time_limit%'));

-- This waits for the clock, so tests/robustness/faults.c fails only some of its allocations.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('time_limit',
 'SELECT tiling_setting(''time_limit'', 0.1); SELECT status FROM boardcover_score(60, 24, boardcover_rect(60, 24))',
 '''time_limit'''));

-- What a reason speaks of.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('no reason',
 'SELECT why_cell, why_colouring FROM boardcover_score(2, 3, ''.../...'')',
 'NULL|NULL'),
('the area names no cell',
 'SELECT why_cell, why_colouring FROM boardcover_score(2, 2, ''../..'', ''L3*1'')',
 'NULL|NULL'),
('a region''s first cell',
 'SELECT why_cell, why_colouring FROM boardcover_score(2, 6, ''...#../...#..'')',
 '''[1,5]''|NULL'),
('a cell that no piece can cover, on cubes',
 'SELECT why_cell, why_colouring FROM boardcover_score(1, 4, ''cubes:..#.|..##'', ''I2*0..9, I3'')',
 '''[1,4,1]''|NULL'),
('the mutilated chessboard',
 'SELECT why_cell, why_colouring FROM boardcover_score(4, 4, ''#.../..../..../...#'', ''I2'')',
 'NULL|''chessboard'''),
('stripes',
 'SELECT why_cell, why_colouring FROM boardcover_score(6, 6, boardcover_rect(6, 6), ''L4'')',
 'NULL|''rows'''));
