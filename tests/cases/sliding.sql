-- Pictures of dominoes, and cars. The small lots can be checked by eye.
INSERT INTO cases(name, sql, want) VALUES
('a picture of dominoes',
 'SELECT domino_reach(3, 3, ''LR./LRU/LRD'')',
 '3'),
('is numbered in reading order',
 'SELECT layout FROM domino_positions(3, 3, ''LR./LRU/LRD'') LIMIT 1',
 '''[[1,1,1,2],[2,1,2,2],[2,3,3,3],[3,1,3,2]]'''),
('half a domino',
 'SELECT domino_reach(1, 3, ''LL.'')',
 'error: domino_reach: the L at row 1, column 1 is half a domino: it needs the other half, R, beside it'),
('a domino does not go round the edge',
 'SELECT domino_reach(3, 1, ''L/R/.'')',
 'like: error: domino_reach: the L at row 1, column 1 is half%'),
('too many holes',
 'SELECT domino_reach(1, 5, ''LR...'')',
 'like: error: domino_reach: the picture has 3 empty cells%''cars:''%'),
('two cars',
 'SELECT reach, max_slides, hole_row, moves, solution FROM domino_score(3, 4, ''cars:AA.B/...B/....'')',
 '4|3|NULL|2|''["B+1","A+2"]'''),
('a wall',
 'SELECT reach, moves, solution FROM domino_score(1, 5, ''Cars: AAoxo'')',
 '1|NULL|NULL'),
('already out',
 'SELECT moves, solution FROM domino_score(1, 3, ''cars:.AA'')',
 '0|''[]'''),
('dominoes have no moves',
 'SELECT moves FROM domino_score(1, 3, ''LR.'')',
 'NULL'),
('a lot wider than a word',
 'SELECT reach, solution FROM domino_score(1, 70, ''cars:AA'' || printf(''%.68c'', ''.''))',
 '68|''["A+68"]'''),
('positions of cars',
 'SELECT group_concat(ifnull(domino || '' '' || direction || '' '', '''') || picture) FROM domino_positions(1, 4, ''cars:AAox'')',
 '''cars:AA.#,A right cars:.AA#'''),
('a car of one cell',
 'SELECT domino_reach(1, 3, ''cars:A..'')',
 'error: domino_reach: car A is not a straight piece of two cells or more, at row 1, column 1'),
('a bent car',
 'SELECT error FROM domino_score(2, 2, ''cars:AA/A.'')',
 'like: %car A is not one straight piece, at row 2, column 1%'),
('one picture for all turns',
 'SELECT domino_canonical(3, 1, ''[[2,1,1,1]]''), domino_canonical(1, 3, ''[[1,2,1,3]]'')',
 '''.LR''|''.LR'''),
('and for all letterings',
 'SELECT domino_canonical(4, 1, ''cars:x/q/q/o'')',
 '''cars:#AA.'''),
('a least reach',
 'SELECT domino_reach(5, 5, domino_random(5, 5, 1, 8))',
 '8'),
('a reach that cannot be had',
 'SELECT domino_random(3, 3, 1, 4)',
 'like: error: domino_random: least_reach is 4%'),
('a picture of cars',
 'SELECT domino_svg(3, 4, ''cars:AA.B/...B/x...'') LIKE ''<svg%>A</text>%>B</text>%</svg>%''',
 '1');

-- Michael Fogleman's database of Rush Hour levels gives 51 moves and 4,780 positions for its hardest level without walls.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('a published level',
 'SELECT moves, reach + 1 FROM domino_score(6, 6, ''cars:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo'')',
 '51|4780'));

-- On 7x7 the hole has 3x3 cells, or 4x4. Only a ring of dominoes round it can keep it from some, so of 4x4 it reaches
-- at most the inner four, or all.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('every reach on 7x7',
 'WITH RECURSIVE s(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM s WHERE i < 500) SELECT group_concat(r) FROM (SELECT DISTINCT domino_reach(7, 7, domino_random(7, 7, i, 0)) AS r FROM s ORDER BY 1)',
 '''0,1,2,3,4,5,6,7,8,15'''));

-- Stored puzzles.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('cars are stored and scored',
 'SELECT tiling_create_tables(); SELECT tiling_import(''f'', ''n,m,dominoes_json'' || char(10) || ''3,4,cars:AA.B/...B/....''); SELECT tiling_score_stored(); SELECT reach FROM domino_report',
 'like: %4'));
