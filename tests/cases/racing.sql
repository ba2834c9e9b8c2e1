-- Puzzles that only one of the methods that take turns can answer. Memory limits stand in for the clock.

INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('the search, where the sweep has no room (2,339 packings: Haselgrove and Haselgrove, 1960)',
 'SELECT tiling_setting(''memory_limit'', ''2 MiB''); SELECT boardcover(6, 10, boardcover_rect(6, 10), ''pentominoes*1'')',
 '9356'));

-- 40 items make 780 pairs, and too many frontiers for a sweep.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3038000, 1 FROM (VALUES
('the search sees that an item needs more options than there are',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); WITH RECURSIVE v(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM v WHERE i < 40) SELECT exact_cover((SELECT json_set(json_group_object(''v'' || i, ''0..1''), ''$.a'', 781) FROM v), (SELECT json_group_array(json_array(''a'', ''v'' || x.i, ''v'' || y.i)) FROM v x, v y WHERE x.i < y.i))',
 '0'));

-- 3 by an odd length has no tiling, by OEIS A351322.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('the walk proves what the finder cannot',
 'SELECT ordinal FROM boardcover_tilings(3, 9999, boardcover_rect(3, 9999))',
 'no rows'));

-- A tiling has as many pieces as the area allows.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3038000, 1 FROM (VALUES
('the finder, where the walk has no room',
 'SELECT tiling_setting(''memory_limit'', ''2.25 MiB''); SELECT json_array_length(tiling) FROM boardcover_tilings(180, 180, boardcover_rect(180, 180)) LIMIT 1',
 '10800'),
('the finder on a torus, a twisted strip, hexagons and a box',
 'SELECT tiling_setting(''memory_limit'', ''4 MiB''); WITH b(n, t, p) AS (VALUES (51, ''torus:'' || boardcover_rect(51, 51), ''L3''), (45, ''moebius:'' || boardcover_rect(45, 45), ''L3''), (36, ''hexagons:'' || boardcover_rect(36, 36), ''###/#..''), (15, boardcover_rect(15, 15, 15), ''L3'')) SELECT (SELECT tilings FROM boardcover_score(n, n, t, p, (SELECT tiling FROM boardcover_tilings(n, n, t, p)))) FROM b',
 '1; 1; 1; 1'),
('the finder, on a rota: 30 days need two people each, and 20 people work two to four days',
 'SELECT tiling_setting(''memory_limit'', ''1 MiB''); WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 599), c(i) AS (SELECT value - 1 FROM json_each((SELECT chosen FROM exact_cover_solutions((SELECT json_group_object(CASE WHEN i < 30 THEN ''d'' || i ELSE ''p'' || (i - 30) END, CASE WHEN i < 30 THEN 2 ELSE ''2..4'' END) FROM n WHERE i < 50), (SELECT json_group_array(json_array(''d'' || (i / 20), ''p'' || (i % 20))) FROM n))))) SELECT (SELECT sum(k = 2) FROM (SELECT count(*) AS k FROM c GROUP BY i / 20)), (SELECT sum(k BETWEEN 2 AND 4) FROM (SELECT count(*) AS k FROM c GROUP BY i % 20))',
 '30|20'),
('bricks, where patches fail and the walk has no room',
 'SELECT tiling_setting(''memory_limit'', ''4 MiB''); SELECT json_array_length(tiling) FROM boardcover_tilings(60, 60, boardcover_rect(60, 60), ''Y5'') LIMIT 1',
 '720'),
('a listing goes on without a search that has no room',
 'SELECT tiling_setting(''memory_limit'', ''2.5 MiB''); SELECT json_array_length(tiling) FROM boardcover_tilings(10, 12, boardcover_rect(10, 12), ''hexominoes*0..1'') LIMIT 1',
 '20'));

-- The remainders are from tests/bench/residue.c.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('a region whose sweep starts anew as its first try ends is counted or refused, and not left out',
 'SELECT tiling_setting(''memory_limit'', 900000); SELECT status = ''memory_limit'' OR tiling_mod(tilings, 2147483647) = 1420385005 FROM boardcover_score(19, 15, ''##............./.............../.............../....#..#......./...#...#......./......##......./.......#......./...########...#/...#.........../.............../..............#/.......#......#/.......#.....#./.#.....#......./.......#......./###############/...############/...############/###############'', ''trominoes'')',
 '1'));

-- No estimate may refuse these. The first is in OEIS A347636. In the second the bars all lie one way. In the third
-- the piece lies in one of 3 by 3 places, or in none.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('the search splits, where the sweep is hopeless',
 'SELECT boardcover(17, 17, boardcover_rect(17, 17), ''I1, 15x2'')',
 '1885729'),
('and multiplies: 2 * 2^66 - 1 tilings',
 'SELECT boardcover_text(66, 66, boardcover_rect(66, 66), ''I1, I66'')',
 '''147573952589676412927'''),
('a piece of 4,096 cells',
 'SELECT boardcover(66, 66, boardcover_rect(66, 66), ''I1, 64x64'')',
 '10'));

-- With no supply, this fits. The remainder is from tests/bench/residue_l3.c.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('a supply that the area implies is left to the dense sweep',
 'SELECT tiling_setting(''memory_limit'', ''3 MiB''); SELECT boardcover(18, 18, boardcover_rect(18, 18), ''L3*108'', 2147483647)',
 '1324894618'));

-- The walk takes the listing over from the search.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3038000, 1 FROM (VALUES
('one option or none among 3,000',
 'SELECT count(*) FROM exact_cover_solutions(''{"a":"0..1"}'', ''['' || replace(printf(''%.2999c'', ''x''), ''x'', ''["a"],'') || ''["a"]]'')',
 '3001'));
