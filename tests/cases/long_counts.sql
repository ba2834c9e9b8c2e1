-- tiling_mod, tiling_sum and COLLATE tiling. The long values were worked out with Python's integers.

-- Dominoes cover 2x100 in as many ways as the 101st Fibonacci number.
INSERT INTO cases(name, sql, want, is_slow) SELECT *, 1 FROM (VALUES
('a remainder of a count',
 'SELECT tiling_mod(boardcover(2, 100, boardcover_rect(2, 100), ''I2''), 1000000007)',
 '782204094'));

-- Remainders.
INSERT INTO cases(name, sql, want) VALUES
('the least and the largest modulus',
 'SELECT tiling_mod(''369721139984543177450748288425524538563024'', 1), tiling_mod(''369721139984543177450748288425524538563024'', 9223372036854775807)',
 '0|8384626140110902940'),
('every form of a count',
 'SELECT tiling_mod(1514, 1000), tiling_mod(1514.0, ''1e3''), tiling_mod('' +01514.0 '', 1000.0), tiling_mod(x''31353134'', 1000), tiling_mod(''-0'', 7), tiling_mod(9007199254740992.0, 10)',
 '514|514|514|514|0|2'),
('a NULL remainder', 'SELECT tiling_mod(NULL, 7), tiling_mod(7, NULL)', 'NULL|NULL'),
('a rounded count',
 'SELECT tiling_mod(9007199254740994.0, 7)',
 'error: tiling_mod: count is a REAL above 2^53, which has lost digits already; keep it as INTEGER or TEXT'),
('a rounded modulus',
 'SELECT tiling_mod(7, 1e18 + 9)',
 'error: tiling_mod: modulus is a REAL above 2^53, which has lost digits already; keep it as INTEGER or TEXT'),
('a negative count', 'SELECT tiling_mod(-1, 7)', 'error: tiling_mod: count is -1, but must be at least 0'),
('a negative count in text',
 'SELECT tiling_mod(''-1'', 7)',
 'error: tiling_mod: count is ''-1'', but must be at least 0'),
('a modulus of 0', 'SELECT tiling_mod(12, 0)', 'error: tiling_mod: modulus is 0, but must be at least 1'),
('half a count', 'SELECT tiling_mod(0.5, 7)', 'error: tiling_mod: count is 0.5, not a whole number within 64 bits'),
('not a count: "12x"',
 'SELECT tiling_mod(''12x'', 7)',
 'error: tiling_mod: count is ''12x'', not a whole number with all its digits written out'),
('not a count: ""',
 'SELECT tiling_mod('''', 7)',
 'error: tiling_mod: count is '''', not a whole number with all its digits written out'),
('not a count: "1.5"',
 'SELECT tiling_mod(''1.5'', 7)',
 'error: tiling_mod: count is ''1.5'', not a whole number with all its digits written out'),
('not a count: "2.0335E+12"',
 'SELECT tiling_mod(''2.0335E+12'', 7)',
 'error: tiling_mod: count is ''2.0335E+12'', not a whole number with all its digits written out');

-- Sums.
INSERT INTO cases(name, sql, want) VALUES
('a long sum',
 'WITH t(x) AS (VALUES (9), (''100000000000000000000''), (NULL), (''99999999999999999999''), (10.0)) SELECT tiling_sum(x) FROM t',
 '''200000000000000000018'''),
('the last INTEGER and the first TEXT',
 'WITH t(x, y) AS (VALUES (9223372036854775806, 9223372036854775807), (''1'', 1)) SELECT tiling_sum(x), tiling_sum(y) FROM t',
 '9223372036854775807|''9223372036854775808'''),
('sums of nothing', 'SELECT tiling_sum(NULL), tiling_sum(0), (SELECT tiling_sum(1) WHERE 0)', 'NULL|0|NULL'),
('a bad row in a sum',
 'WITH t(x) AS (VALUES (1), (''many'')) SELECT tiling_sum(x) FROM t',
 'error: tiling_sum: count is ''many'', not a whole number with all its digits written out'),
('a sum above memory_limit',
 'SELECT tiling_setting(''memory_limit'', 1000); SELECT tiling_sum(replace(hex(zeroblob(2000)), ''0'', ''9''))',
 'like: error: tiling_sum: this call needs at least %, above memory_limit (1000 bytes); %');

-- A sum over a window.
INSERT INTO cases(name, sql, want, since) SELECT *, 3025000 FROM (VALUES
('a sliding sum',
 'WITH t(i, x) AS (VALUES (1, ''99999999999999999999''), (2, 1), (3, NULL), (4, NULL), (5, 4)) SELECT tiling_sum(x) OVER (ORDER BY i ROWS 1 PRECEDING) FROM t',
 '''99999999999999999999''; ''100000000000000000000''; 1; NULL; 4'),
('a window left early',
 'WITH t(x) AS (VALUES (1), (2), (3)) SELECT tiling_sum(x) OVER (ORDER BY x) FROM t LIMIT 2',
 '1; 3'));

-- The collation.
INSERT INTO cases(name, sql, want) VALUES
('order by value, then other text',
 'WITH t(x) AS (VALUES (''a''), (''10''), (''''), (''1e1''), (''-3''), (''100000000000000000000''), (''9''), (''-20''), (''0''), (''1x'')) SELECT x FROM t ORDER BY x COLLATE tiling',
 '''-20''; ''-3''; ''0''; ''9''; ''10''; ''100000000000000000000''; ''''; ''1e1''; ''1x''; ''a'''),
('comparisons',
 'SELECT ''10'' > ''9'' COLLATE tiling, ''007'' = ''7.0'' COLLATE tiling, ''-0'' = ''0'' COLLATE tiling',
 '1|1|1'),
('the largest', 'WITH t(x) AS (VALUES (''9''), (''10''), (NULL)) SELECT max(x COLLATE tiling) FROM t', '''10''');

-- In a UTF-16 database.
INSERT INTO cases(name, sql, want) VALUES
('UTF-16le',
 'PRAGMA encoding = ''UTF-16le''; CREATE TABLE t(x); INSERT INTO t VALUES (''99999999999999999999''), (''100000000000000000000''); SELECT tiling_sum(x), tiling_mod(max(x COLLATE tiling), 7) FROM t',
 '''199999999999999999999''|2'),
('UTF-16be',
 'PRAGMA encoding = ''UTF-16be''; CREATE TABLE t(x); INSERT INTO t VALUES (''99999999999999999999''), (''100000000000000000000''); SELECT tiling_sum(x), tiling_mod(max(x COLLATE tiling), 7) FROM t',
 '''199999999999999999999''|2');
