-- boardcover with L-trominoes, and boardcover_rect.

-- The samples of Algospot's BOARDCOVER.
INSERT INTO cases(name, sql, want) VALUES
('sample 1', 'SELECT boardcover(3, 7, ''#.....#/#.....#/##...##'')', '0'),
('sample 2', 'SELECT boardcover(3, 7, ''#.....#/#.....#/##..###'')', '2'),
('sample 3',
 'SELECT boardcover(8, 10, ''##########/#........#/#........#/#........#/#........#/#........#/#........#/##########'')',
 '1514');

-- Boards that can be counted by eye. A 2x3 block has two tilings, and a 2x3k strip splits into k such blocks.
INSERT INTO cases(name, sql, want) VALUES
('no free cell', 'SELECT boardcover(2, 2, ''##/##'')', '1'),
('one cell', 'SELECT boardcover(1, 1, ''.'')', '0'),
('one piece', 'SELECT boardcover(2, 2, ''#./..'')', '1'),
('a straight line', 'SELECT boardcover(1, 3, ''...'')', '0'),
('area not a multiple of 3', 'SELECT boardcover(100, 100, boardcover_rect(100, 100))', '0'),
('regions of 4 and 2', 'SELECT boardcover(2, 4, ''..#./..#.'')', '0'),
('regions of 4 and 5', 'SELECT boardcover(2, 6, ''..#.../..#..#'')', '0'),
('two rooms multiply', 'SELECT boardcover(2, 7, ''...#.../...#...'')', '4'),
('forced pieces only', 'SELECT boardcover(2, 9, ''..#..#..#/.##.##.##'')', '1'),
('a strip is swept the long way', 'SELECT boardcover(2, 30, boardcover_rect(2, 30))', '1024'),
('the largest INTEGER power of two',
 'SELECT boardcover(2, 186, boardcover_rect(2, 186))',
 '4611686018427387904'),
('2^63 as TEXT', 'SELECT boardcover_text(2, 189, boardcover_rect(2, 189))', '''9223372036854775808'''),
('a strip standing up',
 'SELECT boardcover_text(600, 2, boardcover_rect(600, 2))',
 '''1606938044258990275541962092341162602522202993782792835301376'''),
('150 rooms',
 'SELECT boardcover_text(2, 600, replace(hex(zeroblob(300)), ''00'', ''...#''))',
 '''1427247692705959881058285969449495136382746624''');

-- boardcover_rect.
INSERT INTO cases(name, sql, want) VALUES
('rect', 'SELECT boardcover_rect(2, 3)', '''.../...'''),
('rect of one cell', 'SELECT boardcover_rect(1, 1)', '''.'''),
('rect of NULL', 'SELECT boardcover_rect(NULL, 3)', 'NULL'),
('rect of no rows', 'SELECT boardcover_rect(0, 3)', 'error: boardcover_rect: h is 0, but must be at least 1'),
('rect too large',
 'SELECT boardcover_rect(4096, 4097)',
 'error: boardcover_rect: h is 4096 and w is 4097, but a board has at most 16777216 cells');

-- Errors give the function, the place and the cause.
INSERT INTO cases(name, sql, want) VALUES
('short row',
 'SELECT boardcover(3, 7, ''#.....#/#.....#/##..##'')',
 'error: boardcover: row 3 has 6 cells, but w is 7'),
('swapped',
 'SELECT boardcover(7, 3, ''#.....#/#.....#/##..###'')',
 'error: boardcover: the text has 3 rows of 7 cells, but h is 7 and w is 3 (swapped?)'),
('strange cell',
 'SELECT boardcover(2, 3, ''.../.x.'')',
 'error: boardcover: row 2, column 2 is ''x'', but a cell is ''.'' (free) or ''#'' (blocked); if ''x'' is free, use replace(rows_text, ''x'', ''.''); if it is blocked, replace(rows_text, ''x'', ''#''); but first replace any ''.'' that means blocked, or ''#'' that means free');
