-- boardcover with a modulus, and counts by primes.

-- The counts are from OEIS A004003 and A351322, and Fibonacci numbers.
INSERT INTO cases(name, sql, want) VALUES
('a small board',
 'SELECT boardcover(3, 7, ''#.....#/#.....#/##..###'', NULL, 3), boardcover(3, 7, ''#.....#/#.....#/##..###'', '''', 2)',
 '2|0'),
('a modulus of 1',
 'SELECT boardcover(1, 1, ''#'', ''I2'', 1), boardcover(4, 4, boardcover_rect(4, 4), ''I2'', 1)',
 '0|0'),
('no modulus',
 'SELECT boardcover(8, 8, boardcover_rect(8, 8), ''I2'', NULL), boardcover(8, 8, boardcover_rect(8, 8), ''I2'', '''')',
 '12988816|12988816'),
('a modulus as text or REAL',
 'SELECT boardcover(8, 8, boardcover_rect(8, 8), ''I2'', ''1000''), boardcover(8, 8, boardcover_rect(8, 8), ''I2'', 1e3)',
 '816|816'),
('a determinant',
 'SELECT boardcover(20, 20, boardcover_rect(20, 20), ''I2'', 9223372036854775807)',
 '1563721343278550871'),
('a strip',
 'SELECT boardcover(2, 1000, boardcover_rect(2, 1000), ''I2'', 1000000007)',
 '107579939'),
('a part whose count the modulus divides',
 'SELECT boardcover(2, 6, ''..#.../..#...'', ''I2'', 2), boardcover(2, 6, ''..#.../..#...'', ''I2'', 4)',
 '0|2'),
('a pinned piece',
 'SELECT boardcover(2, 3, ''.../...'', ''I2*1, L4*1'', 3)',
 '1'),
('a torus',
 'SELECT boardcover(2, 2, ''torus:../..'', ''I2'', 5)',
 '3'),
('a modulus of 0',
 'SELECT boardcover(2, 3, ''.../...'', NULL, 0)',
 'like: error: boardcover: modulus is 0, but%'),
('a REAL that has lost digits',
 'SELECT boardcover(2, 3, ''.../...'', NULL, 1e18)',
 'like: error: boardcover: modulus%'),
('a word as modulus',
 'SELECT boardcover(2, 3, ''.../...'', NULL, ''prime'')',
 'like: error: boardcover: modulus%');

-- Exact counts need more than these limits. The second is by tests/bench/residue.c, and the third by a plain count, row by row.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3009000, 1 FROM (VALUES
('a remainder in little memory',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); SELECT boardcover(21, 20, boardcover_rect(21, 20), NULL, 1000000007)',
 '87673160'),
('the dense sweep by primes',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); SELECT boardcover_text(21, 20, boardcover_rect(21, 20), NULL)',
 '''369721139984543177450748288425524538563024'''),
('the block sweep by primes',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); SELECT tiling_mod(boardcover_text(18, 18, boardcover_rect(18, 18), ''I1, I2''), 2147483647)',
 '285128299'),
('the sparse sweep by primes',
 'SELECT tiling_setting(''memory_limit'', ''1 MiB''); SELECT substr(boardcover_text(200, 10, ''cylinder:'' || boardcover_rect(200, 10), ''I1, I2''), 1, 30)',
 '''997161409638033175422786493429'''),
('one word is too much',
 'SELECT tiling_setting(''memory_limit'', ''8 MiB''); SELECT boardcover(39, 39, boardcover_rect(39, 39), NULL, 7)',
 'like: error: boardcover: this board needs about %, above memory_limit%'),
('a fold is refused early',
 'SELECT tiling_setting(''memory_limit'', ''12 MiB''); SELECT boardcover_distinct(36, 36, boardcover_rect(36, 36), ''I2'')',
 'like: error: boardcover_distinct: this call holds % grows too fast for memory_limit%'));

-- It is refused after the first prime, or when the time is up.
INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3009000, 1 FROM (VALUES
('a count by primes that is too slow names both limits',
 'SELECT tiling_setting(''memory_limit'', ''100 MiB''), tiling_setting(''time_limit'', 2); SELECT boardcover(42, 24, boardcover_rect(42, 24))',
 'like: error: boardcover: %time_limit%, or raise memory_limit%'));

INSERT INTO cases(name, sql, want, since, is_slow) SELECT *, 3009000, 1 FROM (VALUES
('a count that does not fit even by primes is refused early',
 'SELECT tiling_setting(''memory_limit'', ''16 MiB''); SELECT boardcover(12, 40, boardcover_rect(12, 40), ''pentominoes'')',
 'like: error: boardcover: this call holds % grows too fast for memory_limit%'));
