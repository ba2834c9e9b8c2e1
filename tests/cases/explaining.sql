-- Tilings, placements, samples, positions, new puzzles and pictures. The boards are small enough to check by
-- eye.

-- boardcover_tilings.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('both tilings',
 'SELECT ordinal, tiling, replace(picture, char(10), ''/'') FROM boardcover_tilings(2, 3, ''.../...'')',
 '1|''[[[1,1],[1,2],[2,1]],[[1,3],[2,2],[2,3]]]''|''AAB/ABB''; 2|''[[[1,1],[2,1],[2,2]],[[1,2],[1,3],[2,3]]]''|''ABB/AAB'''),
('no free cell', 'SELECT tiling, picture FROM boardcover_tilings(1, 2, ''##'')', '''[]''|''##'''),
('no tiling', 'SELECT * FROM boardcover_tilings(3, 5, boardcover_rect(3, 5))', 'no rows'),
('a NULL', 'SELECT * FROM boardcover_tilings(2, 3, NULL)', 'no rows'),
('a tiling is JSON',
 'SELECT json_array(tiling) FROM boardcover_tilings(1, 1, ''.'', ''I1'')',
 '''[[[[1,1]]]]'''),
('a bound stops each scan of a join',
 'SELECT column1, ordinal FROM (VALUES (30), (33)), boardcover_tilings(6, column1, boardcover_rect(6, column1)) WHERE ordinal <= 2',
 '30|1; 30|2; 33|1; 33|2'),
('other bounds',
 'SELECT (SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal < 3), (SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal = 4), (SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal <= ''2''), (SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal <= 2.5), (SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal <= NULL)',
 '2|1|2|2|0'),
('a bound from another table',
 'SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)), (SELECT 3 AS k UNION SELECT 4) WHERE ordinal <= k',
 '7'),
('a bound that is no number',
 'SELECT ordinal FROM boardcover_tilings(2, 3, ''.../...'') WHERE ordinal < ''x'' AND ordinal > 0 ORDER BY ordinal DESC',
 '2; 1'),
('ORDER BY stays lazy',
 'SELECT ordinal FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) ORDER BY ordinal LIMIT 1',
 '1'));

-- placed.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('one piece played',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[2,1],["1",2.0],[1,1]]]'')',
 '''[[[1,1],[1,2],[2,1]],[[1,3],[2,2],[2,3]]]'''),
('nothing played',
 'SELECT (SELECT tilings FROM boardcover_score(2, 3, ''.../...'', '''', ''[]'')), (SELECT tilings FROM boardcover_score(2, 3, ''.../...'', '''', '' '')), (SELECT tilings FROM boardcover_score(2, 3, ''.../...'', '''', NULL))',
 '2|2|2'),
('a bad move is invalid',
 'SELECT status FROM boardcover_score(2, 3, ''.../...'', NULL, ''[[[1,1]]]'')',
 '''invalid'''),
('what is left is explained',
 'SELECT why_none FROM boardcover_score(2, 3, ''.../...'', ''L3, I1*1'', ''[[[1,1]]]'')',
 '''the rest of the board has 5 cells, not a multiple of 3, but each piece covers 3'''),
('an overlap',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,1]],[[1,2]],[[1,1]]]'')',
 'error: boardcover_tilings: pieces 1 and 3 of placed both cover row 1, column 1'),
('a cell twice',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,1],[1,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed has row 1, column 1 twice'),
('off the board',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[3,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed leaves the board at row 3, column 1'),
('off its side',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,4]]]'')',
 'error: boardcover_tilings: piece 1 of placed leaves the board at row 1, column 4'),
('row 0',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[0,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed leaves the board at row 0, column 1; rows and columns count from 1'),
('column 0',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,0]]]'')',
 'error: boardcover_tilings: piece 1 of placed leaves the board at row 1, column 0; rows and columns count from 1'),
('a blocked cell',
 'SELECT tiling FROM boardcover_tilings(1, 1, ''#'', NULL, ''[[[1,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed covers row 1, column 1, which is blocked'),
('not connected',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,3],[2,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not connected by its edges'),
('256 columns apart',
 'SELECT tiling FROM boardcover_tilings(1, 300, boardcover_rect(1, 300), ''I2'', ''[[[1,1],[1,258]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not connected by its edges'),
('256 rows apart',
 'SELECT tiling FROM boardcover_tilings(300, 1, boardcover_rect(300, 1), ''I2'', ''[[[1,1],[258,1]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not connected by its edges'),
('4097 cells',
 'WITH RECURSIVE i(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM i WHERE i < 4097) SELECT * FROM boardcover_tilings(1, 4098, boardcover_rect(1, 4098), NULL, (SELECT ''[['' || group_concat(''[1,'' || i || '']'') || '']]'' FROM i))',
 'error: boardcover_tilings: piece 1 of placed has more than 4096 cells'),
('not in the set',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,1],[1,2]]]'')',
 'error: boardcover_tilings: piece 1 of placed, at row 1, column 1, is not in the set of pieces'),
('beyond the supply',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', ''I2, I1*1'', ''[[[1,1]],[[2,2]]]'')',
 'error: boardcover_tilings: piece 2 of placed, at row 2, column 2, is one more than its supply of 1'),
('not a list',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''{}'')',
 'error: boardcover_tilings: placed is not a JSON list of pieces, as in [[[1,1],[1,2],[2,1]]]'),
('misshapen: [1]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[1]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'),
('misshapen: [[]]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[]]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'),
('misshapen: [[1,1],[1,2]]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[1,1],[1,2]]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'),
('misshapen: [[[1]]]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'),
('misshapen: [[[1,2,3]]]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[[1,2,3]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'),
('misshapen: [[["a",1]]]',
 'SELECT tiling FROM boardcover_tilings(2, 3, ''.../...'', NULL, ''[[["a",1]]]'')',
 'error: boardcover_tilings: piece 1 of placed is not a list of [row, col], as in [[1,1],[1,2],[2,1]]'));

-- boardcover_placements.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('a block',
 'SELECT count(*), sum(tilings), sum(share), sum(forced), sum(tilings = 0) FROM boardcover_placements(2, 3, ''.../...'')',
 '8|4|2.0|0|4'),
('a forced piece beside a choice',
 'SELECT cells, tilings, share, forced FROM boardcover_placements(2, 6, ''..#.../.##...'') WHERE share > 0 LIMIT 2',
 '''[[1,1],[1,2],[2,1]]''|2|1.0|1; ''[[1,4],[1,5],[2,4]]''|1|0.5|0'),
('no tiling, by area',
 'SELECT DISTINCT tilings, share, forced FROM boardcover_placements(2, 2, ''....'')',
 '0|NULL|0'),
('no tiling, by the sweep',
 'SELECT DISTINCT tilings, share, forced FROM boardcover_placements(3, 5, boardcover_rect(3, 5))',
 '0|NULL|0'),
('names',
 'SELECT DISTINCT piece FROM boardcover_placements(2, 3, ''......'', ''i2, .#./###'')',
 '''I2''; ''.#./###'''),
('a long count',
 'SELECT tilings, share FROM boardcover_placements(2, 300, boardcover_rect(2, 300)) LIMIT 1',
 '''633825300114114700748351602688''|0.5'));

-- boardcover_samples.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('one by default',
 'SELECT count(*), max(tiling) = (SELECT tiling FROM boardcover_samples(4, 6, boardcover_rect(4, 6), '''', ''1'', 1.0)) FROM boardcover_samples(4, 6, boardcover_rect(4, 6), NULL, NULL, '' '')',
 '1|1'),
('none', 'SELECT * FROM boardcover_samples(2, 3, ''.../...'', NULL, 0)', 'no rows'),
('of no tiling', 'SELECT * FROM boardcover_samples(3, 5, boardcover_rect(3, 5))', 'no rows'),
('of a wrong area', 'SELECT * FROM boardcover_samples(2, 2, boardcover_rect(2, 2))', 'no rows'),
('more draws begin alike',
 'SELECT (SELECT tiling FROM boardcover_samples(4, 6, boardcover_rect(4, 6), NULL, 3, 9) WHERE ordinal = 3) = (SELECT tiling FROM boardcover_samples(4, 6, boardcover_rect(4, 6), NULL, 9, 9) WHERE ordinal = 3)',
 '1'),
('a negative number',
 'SELECT * FROM boardcover_samples(2, 3, ''.../...'', NULL, -1)',
 'error: boardcover_samples: how_many is -1, but must be at least 0'),
('a bad seed',
 'SELECT * FROM boardcover_samples(2, 3, ''.../...'', NULL, 1, ''x'')',
 'error: boardcover_samples: seed is ''x'', not a whole number within 64 bits'));

-- domino_positions.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('positions',
 'SELECT * FROM domino_positions(3, 3, ''[[1,1,1,2],[2,1,2,2],[3,1,3,2],[3,3,2,3]]'')',
 '0|NULL|0|1|3|NULL|NULL; 1|0|1|1|1|1|''right''; 2|0|1|3|3|4|''up''; 3|2|2|3|1|3|''right'''),
('layout and picture',
 'SELECT layout, replace(picture, char(10), ''/'') FROM domino_positions(3, 3, ''[[1,1,1,2],[2,1,2,2],[3,1,3,2],[3,3,2,3]]'') WHERE ordinal = 3',
 '''[[1,1,1,2],[2,1,2,2],[3,2,3,3],[2,3,1,3]]''|''LRU/LRD/.LR'''),
('bad dominoes',
 'SELECT * FROM domino_positions(1, 1, ''[1]'')',
 'error: domino_positions: domino 1 is not [a,b,c,d], [[a,b],[c,d]] or an object with keys a, b, c and d'));

-- New puzzles.
INSERT INTO cases(name, sql, want) VALUES
('a full board',
 'SELECT boardcover_random(2, 3, 6, 1), boardcover_random(1, 2, 0, 1), boardcover_random(1, 1, NULL, 1)',
 '''.../...''|''##''|NULL'),
('one that pieces cannot add up to',
 'SELECT boardcover_random(4, 4, 10, 1)',
 'error: boardcover_random: free_cells is 10, but the pieces'' sizes cannot add up to that'),
('too many cells',
 'SELECT boardcover_random(2, 2, 6, 1)',
 'error: boardcover_random: free_cells is 6, but must be from 0 to h * w, which is 4'),
('one that cannot exist',
 'SELECT boardcover_random(1, 4, 3, 1)',
 'error: boardcover_random: found no board of 3 free cells in 1 rows of 4 that has a tiling; try fewer cells, more room or another seed'),
('dominoes',
 'SELECT domino_random(1, 1, 1), domino_reach(1, 9, domino_random(1, 9, -5)), domino_reach(5, 7, domino_random(5, 7, 3)) < 12',
 '''[]''|4|1'),
('an even board',
 'SELECT domino_random(3, 4, 1)',
 'error: domino_random: n is 3 and m is 4, but both must be odd to leave exactly one empty cell');

-- Larger ones.
INSERT INTO cases(name, sql, want, is_slow) SELECT *, 1 FROM (VALUES
('a full board that takes a search', 'SELECT boardcover_random(18, 18, 324, 1) = boardcover_rect(18, 18)', '1'),
('a large area', 'SELECT length(replace(boardcover_random(99, 99, 6000, 1), ''#'', '''')) - 98', '6000'),
('the reach runs from small to large',
 'WITH RECURSIVE s(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM s WHERE i < 200) SELECT min(r), max(r), count(DISTINCT r) > 8 FROM (SELECT domino_reach(9, 11, domino_random(9, 11, i)) AS r FROM s)',
 '1|29|1'),
('too large a picture',
 'SELECT boardcover_svg(501, 500, boardcover_rect(501, 500))',
 'error: boardcover_svg: this board has 250500 cells, but a picture has at most 250000'),
('too many dominoes to draw',
 'SELECT domino_svg(501, 501, domino_random(501, 501, 1))',
 'error: domino_svg: this board has 251001 cells, but a picture has at most 250000'),
('smaller type for longer numbers',
 'SELECT instr(domino_svg(21, 21, domino_random(21, 21, 1)), ''font-size="6"'') > 0, instr(domino_svg(145, 145, domino_random(145, 145, 1)), ''font-size="4"'') > 0',
 '1|1'));

-- Pictures.
INSERT INTO cases(name, sql, want) VALUES
('an outline',
 'SELECT boardcover_svg(2, 2, ''../..'', ''[[[1,1],[2,1],[2,2]]]'')',
 'like: %<path fill="#f9fafb" stroke="#6b7280" d="M20 0 40 0 40 20 20 20z"/>%d="M19 1L19 21L39 21L39 39L1 39L1 1Z"/>%</svg>%'),
('a piece with a hole',
 'SELECT boardcover_svg(3, 3, ''.../.#./...'', ''[[[1,1],[1,2],[1,3],[2,1],[2,3],[3,1],[3,2],[3,3]]]'')',
 'like: %d="M59 1L59 59L1 59L1 1ZM41 41L41 19L19 19L19 41Z"/>%'),
('a bare board',
 'SELECT boardcover_svg(1, 3, ''.#.'')',
 'like: %viewBox="-3 -3 66 26"%d="M0 0 20 0 20 20 0 20zM40 0 60 0 60 20 40 20z"/>%'),
('a bad tiling',
 'SELECT boardcover_svg(1, 1, ''.'', ''[[[1,2]]]'')',
 'error: boardcover_svg: piece 1 of tiling leaves the board at row 1, column 2'),
('a domino picture',
 'SELECT domino_svg(1, 3, ''[[1,2,1,3]]'')',
 'like: %"#56b4e9"%<rect x="21" y="1" width="38" height="18"%<rect x="45" y="5"%<rect x="2" y="2"%<text x="30" y="10" dy=".35em">1</text>%');

-- Queries that SQLite splits or merges.
INSERT INTO cases(name, sql, want, since) SELECT *, 3026000 FROM (VALUES
('OR over arguments',
 'SELECT tilings FROM boardcover_score WHERE (arg_h = 2 AND arg_w = 3 AND arg_rows_text = ''......'') OR (arg_h = 1 AND arg_w = 1 AND arg_rows_text = ''#'')',
 '2; 1'),
('OR over one scan',
 'SELECT count(*) FROM boardcover_tilings(2, 6, ''............'') WHERE ordinal = 1 OR ordinal < 3',
 '2'),
('the least of two bounds',
 'SELECT count(*) FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal <= 1e18 AND ordinal <= 2 AND ordinal < 1e17',
 '2'),
('IS as a bound',
 'SELECT ordinal FROM boardcover_tilings(2, 300, boardcover_rect(2, 300)) WHERE ordinal IS 2',
 '2'));

-- A walk lays limited pieces first.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('a supply that is easy to leave unused',
 'SELECT json_array_length(tiling) FROM boardcover_tilings(20, 20, boardcover_rect(20, 20), ''I1, O4*50'') LIMIT 1',
 '250'));

-- Which piece is which.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('names and letters',
 'SELECT piece_names, piece_picture FROM boardcover_tilings(1, 8, ''..#...#.'', ''#*1, I3*1, I2*1'')',
 '''["I2","I3","#"]''|''BB#III#A'''),
('names and letters of a sample',
 'SELECT json_array(piece_names), piece_picture FROM boardcover_samples(1, 4, ''.#..'', ''I1*1, I2*1'')',
 '''[["I1","I2"]]''|''I#AA'''),
('placed pieces keep their letters',
 'SELECT piece_picture FROM boardcover_tilings(1, 3, ''...'', ''I1*1, I2*1'', ''..x'')',
 '''AAI'''),
('placed as a picture',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''nn.#/n..#'')',
 '''[[[1,1],[1,2],[2,1]],[[1,3],[2,2],[2,3]]]'''),
('a picture with typed line ends',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, '' 7 7 . #\n7..#\n'')',
 '''[[[1,1],[1,2],[2,1]],[[1,3],[2,2],[2,3]]]'''),
('a picture as a JSON list',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''["AA.#", "A..#"]'')',
 '''[[[1,1],[1,2],[2,1]],[[1,3],[2,2],[2,3]]]'''),
('equal letters that touch',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''LLL#/LLL#'')',
 'error: boardcover_tilings: piece 1 of placed, at row 1, column 1, is not in the set of pieces; equal letters that touch are one piece, and an empty cell is ''.'''),
('a picture of another size',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''AA.#/A..'')',
 'error: boardcover_tilings: placed is not a picture of this board: row 2 has 3 cells, but w is 4'),
('a letter on a blocked cell',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''..AA/..A#'')',
 'error: boardcover_tilings: placed has ''A'' at row 1, column 4, which is blocked'),
('a picture that blocks a free cell',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''#..#/...#'')',
 'error: boardcover_tilings: placed has ''#'' at row 1, column 1, which is free'),
('a stranger in a picture',
 'SELECT tiling FROM boardcover_tilings(2, 4, ''...#/...#'', NULL, ''**.#/*..#'')',
 'error: boardcover_tilings: placed has ''*'', but must be a JSON list of pieces, or a picture in letters, digits, ''.'' and ''#'''),
('too many equal letters',
 'SELECT boardcover_svg(1, 4097, boardcover_rect(1, 4097), printf(''%.4097c'', ''A''))',
 'error: boardcover_svg: piece 1 of tiling, at row 1, column 1, has more than 4096 cells; equal letters that touch are one piece, and an empty cell is ''.'''),
('a letter does not join across a row''s end',
 'SELECT boardcover_svg(2, 2, ''../..'', ''.A/A.'') = boardcover_svg(2, 2, ''../..'', ''[[[1,2]],[[2,1]]]'')',
 '1'),
('a kind has one colour and one letter',
 'SELECT boardcover_svg(1, 4, ''....'', ''abbc'', ''I1, I2'') GLOB ''*#e69f00*#56b4e9*#e69f00*>I</text>*>A</text>*>I</text>*''',
 '1'),
('a picture of a piece that is not in the set',
 'SELECT boardcover_svg(1, 1, ''.'', ''[[[1,1]]]'', ''I2'')',
 'error: boardcover_svg: piece 1 of tiling, at row 1, column 1, is not in the set of pieces'));

-- Pictures read back, and letters run out.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('every picture reads back',
 'SELECT count(*), sum(a.tiling = b.tiling) FROM boardcover_tilings(4, 4, boardcover_rect(4, 4), ''I2'') AS a, boardcover_tilings(4, 4, boardcover_rect(4, 4), ''I2'', a.picture) AS b',
 '36|36'),
('63 kinds',
 'WITH RECURSIVE bars(bar) AS (SELECT ''#'' UNION ALL SELECT bar || ''#'' FROM bars LIMIT 63) SELECT piece_picture FROM boardcover_tilings(1, 1, ''.'', (SELECT group_concat(bar) FROM bars))',
 'error: boardcover_tilings: piece_picture has letters for 62 kinds of piece, not 63; use piece_names'),
('the 63rd kind shows its number',
 'WITH RECURSIVE bars(bar) AS (SELECT ''#'' UNION ALL SELECT bar || ''#'' FROM bars LIMIT 63) SELECT boardcover_svg(1, 63, boardcover_rect(1, 63), printf(''%.63c'', ''A''), group_concat(bar)) LIKE ''%>63</text>%'' FROM bars',
 '1'));

-- Finding and listing at size. 2339 x 4 is Haselgrove's count.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('every pentomino tiling once',
 'SELECT count(*) || '' '' || count(DISTINCT tiling) FROM boardcover_tilings(6, 10, boardcover_rect(6, 10), ''pentominoes*1'')',
 '''9356 9356'''),
('rows of a board too wide to count',
 'SELECT count(DISTINCT tiling) FROM (SELECT tiling FROM boardcover_tilings(99, 99, boardcover_rect(99, 99)) LIMIT 20)',
 '20'),
('the 35 hexominoes',
 'WITH b(t) AS (SELECT printf(''%.95c#####%.10c#####%.10c#####%.95c'', ''.'', ''.'', ''.'', ''.'')) SELECT tilings FROM b, boardcover_score(15, 15, t, ''hexominoes*1'', (SELECT tiling FROM boardcover_tilings(15, 15, t, ''hexominoes*1'') LIMIT 1))',
 '1'));

-- Two rooms, each with two cells too many of one colour, share a door that only one domino can cross.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('cells that lack partners',
 'SELECT tilings, why_none LIKE ''coloured like a chessboard, % cells around row % have only % neighbours, but each needs its own%'' FROM boardcover_score(9, 6, ''#...../....../....../.....#/##..##/#...../....../....../.....#'', ''I2'')',
 '0|1'),
('no tiling, on a board too large to count',
 'SELECT tilings, why_none LIKE ''% have only % neighbours, but each needs its own%'' FROM boardcover_score(1201, 600, printf(''#%.359998c#%.298c..%.300c#%.359998c#'', ''.'', ''#'', ''#'', ''.''), ''I2'')',
 '0|1'),
('placements that are named but not read need no count',
 'SELECT EXISTS (SELECT * FROM boardcover_placements(60, 60, boardcover_rect(60, 60)))',
 '1'),
('placements without a count',
 'SELECT count(piece), count(cells) FROM boardcover_placements(200, 200, boardcover_rect(200, 200), ''I2'')',
 '79600|79600'),
('a count that starts at a later row',
 'SELECT share FROM boardcover_placements(2, 2, ''....'', ''I2'') WHERE cells = ''[[2,1],[2,2]]''',
 '0.5'));

-- A card with 0 for its empty cells.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('0 for empty',
 'SELECT count(*) FROM boardcover_tilings(2, 6, boardcover_rect(2, 6), NULL, ''AA0000/A00000'')',
 'like: error: %and an empty cell is ''.'''),
('0 for empty, in the shape of a piece',
 'SELECT count(*) FROM boardcover_tilings(2, 3, boardcover_rect(2, 3), ''L3*1, I1'', ''AA0/A00'')',
 'like: error: %more than its supply of 1'));

-- A row is checked by laying it: the board is then full, and the supply used.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('a piece that must be used gets room among the bricks',
 'WITH b(t, p) AS (SELECT boardcover_rect(60, 60), ''L5, I5*1'') SELECT s.tilings FROM b, boardcover_score(60, 60, t, p, (SELECT tiling FROM boardcover_tilings(60, 60, t, p) LIMIT 1)) AS s',
 '1'));

-- Arguments that are no numbers.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('how_many is a word',
 'SELECT * FROM boardcover_samples(2, 3, ''.../...'', ''L3'', ''x'')',
 'like: error: boardcover_samples: how_many %'),
('placements around a piece that is none',
 'SELECT * FROM boardcover_placements(2, 3, ''.../...'', ''L3'', ''AA./...'')',
 'like: error: boardcover_placements: %placed%'),
('a random board of no size',
 'SELECT boardcover_random(0, 3, 3, 1)',
 'like: error: boardcover_random: h %'),
('free_cells is a word',
 'SELECT boardcover_random(3, 3, ''x'', 1)',
 'like: error: boardcover_random: free_cells %'),
('seed is a word',
 'SELECT boardcover_random(3, 3, 3, ''x'')',
 'like: error: boardcover_random: seed %'),
('a random board for an unknown piece',
 'SELECT boardcover_random(3, 3, 3, 1, ''Q9'')',
 'like: error: boardcover_random: in pieces, ''Q9'' %'),
('a random board that the supply cannot fill',
 'SELECT boardcover_random(3, 3, 6, 1, ''L3*1'')',
 'error: boardcover_random: free_cells is 6, but the pieces'' sizes cannot add up to that'));

-- Only the upside-down flip keeps a domino at the end of 2x4. It changes no tiling of the rest by dominoes, and swaps the two by L3.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('is_canonical heeds only what keeps the placed pieces',
 'SELECT count(*), sum(is_canonical) FROM boardcover_tilings(2, 4, ''..../....'', ''I2'', ''A.../A...'')',
 '3|3'),
('placed pieces do not turn symmetry off',
 'SELECT count(*), sum(is_canonical) FROM boardcover_tilings(2, 4, ''..../....'', ''I2*1, L3'', ''A.../A...'')',
 '2|1'));

-- The letters are not at fault.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 0 FROM (VALUES
('a fixed piece that is placed turned',
 'SELECT * FROM boardcover_tilings(2, 3, ''.../...'', ''I2:fixed'', ''A../A..'')',
 'error: boardcover_tilings: piece 1 of placed, at row 1, column 1, is not in the set of pieces; the set has its shape, but not turned or flipped this way'),
('a one-sided piece that is placed flipped',
 'SELECT * FROM boardcover_pack(2, 3, ''.../...'', ''.##/##.:one-sided'', ''[[[1,1],[1,2],[2,2],[2,3]]]'')',
 'error: boardcover_pack: piece 1 of placed, at row 1, column 1, is not in the set of pieces; the set has its shape, but not turned or flipped this way'));
