-- Puzzles on which the first estimate, or the first engine, is wrong. Memory limits stand in for the clock.

-- Each gets its answer from another engine than the likeliest.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 0, 1 FROM (VALUES
('the search, where the sweep has no room (2,339 packings: Haselgrove and Haselgrove, 1960)',
 'SELECT tiling_setting(''memory_limit'', ''2 MiB''); SELECT boardcover(6, 10, boardcover_rect(6, 10), ''pentominoes*1'')',
 '9356'),
('bars that fit only one way: the compositions of 30',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); SELECT boardcover(1, 30, boardcover_rect(1, 30), ''I1, I2, I3, I4, I5, I6, I7, I8, I9, I10, I11, I12, I13, I14, I15, I16, I17, I18, I19, I20, I21, I22, I23, I24, I25, I26, I27, I28, I29, I30'')',
 '536870912'),
('an item that needs every option',
 'SELECT tiling_setting(''memory_limit'', ''64 MiB''); SELECT exact_cover(''{"a":3001}'', ''['' || replace(printf(''%.2999c'', ''x''), ''x'', ''["a"],'') || ''["a"]]'')',
 '0'));

-- The walk proves what the finder cannot: 3 by an odd length has no tiling, by OEIS A351322.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3026000, 1 FROM (VALUES
('no tiling of a long strip',
 'SELECT ordinal FROM boardcover_tilings(3, 9999, boardcover_rect(3, 9999))',
 'no rows'));

-- So in listing.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3038000, 1 FROM (VALUES
('the finder, where the search has no room',
 'SELECT tiling_setting(''memory_limit'', ''1 MiB''); SELECT json_array_length(tiling) FROM boardcover_tilings(10, 12, boardcover_rect(10, 12), ''hexominoes*0..1'') LIMIT 1',
 '20'),
('a long strip as an exact cover, with no solution twice',
 'SELECT tiling_setting(''time_limit'', 30); WITH o AS (SELECT (SELECT json_group_array(json_extract(value, ''$[0]'') * 100 + json_extract(value, ''$[1]'')) FROM json_each(cells)) AS x FROM boardcover_placements(5, 90, boardcover_rect(5, 90))) SELECT count(DISTINCT chosen) FROM exact_cover_solutions((SELECT json_group_array(DISTINCT value) FROM o, json_each(x)), (SELECT json_group_array(json(x)) FROM o)) WHERE ordinal <= 3000',
 '3000'));
