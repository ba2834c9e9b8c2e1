-- tiling_version and tiling_setting.

-- Reading and changing.
INSERT INTO cases(name, sql, want) VALUES
('version', 'SELECT tiling_version() GLOB ''[0-9]*.[0-9]*.[0-9]*''', '1'),
('defaults',
 'SELECT tiling_setting(''memory_limit''), tiling_setting(''time_limit''), tiling_setting(''progress''), tiling_setting(''locked'')',
 '2147483648|60|0|0'),
('a change lasts', 'SELECT tiling_setting(''time_limit'', 5); SELECT tiling_setting('' Time_Limit '')', '5'),
('a fraction of a second',
 'SELECT tiling_setting(''time_limit'', 0.25), tiling_setting(''time_limit'', ''1.5'')',
 '0.25|1.5'),
('sizes',
 'SELECT tiling_setting(''memory_limit'', ''20 GiB''), tiling_setting(''memory_limit'', ''1.5kb''), tiling_setting(''memory_limit'', 4e9)',
 '21474836480|1500|4000000000'),
('NULL or empty reads',
 'SELECT tiling_setting(''time_limit'', NULL), tiling_setting(''time_limit'', ''''), tiling_setting(NULL)',
 '60|60|NULL'),
('unknown',
 'SELECT tiling_setting(''speed'')',
 'error: tiling_setting: there is no setting ''speed''; there are memory_limit, time_limit, progress and locked'),
('negative',
 'SELECT tiling_setting(''time_limit'', -1)',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''-1'''),
('a word',
 'SELECT tiling_setting(''time_limit'', ''soon'')',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''soon'''),
('a unit alone',
 'SELECT tiling_setting(''memory_limit'', ''GiB'')',
 'error: tiling_setting: memory_limit must be a number of bytes from 1 to 2^53, or a size such as ''8 GiB'', not ''GiB'''),
('half a switch',
 'SELECT tiling_setting(''progress'', 0.5)',
 'error: tiling_setting: progress must be 0 or 1, not ''0.5'''),
('too large a switch',
 'SELECT tiling_setting(''locked'', 2)',
 'error: tiling_setting: locked must be 0 or 1, not ''2''');

-- The limits are enforced.
INSERT INTO cases(name, sql, want, is_slow) SELECT *, 1 FROM (VALUES
('memory_limit',
 'SELECT tiling_setting(''memory_limit'', ''1 MiB''); SELECT boardcover(21, 20, boardcover_rect(21, 20))',
 'like: error: boardcover: this board needs about % MiB, above memory_limit (1 MiB); raise it with tiling_setting(''memory_limit'', ...)'),
('time_limit',
 'SELECT tiling_setting(''time_limit'', 0.01); SELECT boardcover(3, 1000000, boardcover_rect(3, 1000000))',
 'like: error: boardcover%: this call needs more than time_limit (0.01 s); raise it with tiling_setting(''time_limit'', ...)'),
('no time_limit',
 'SELECT tiling_setting(''time_limit'', 0); SELECT boardcover(12, 12, boardcover_rect(12, 12))',
 '2033502499954'));

INSERT INTO cases(name, sql, want) VALUES
('a unit of one letter is binary', 'SELECT tiling_setting(''memory_limit'', ''4g'')', '4294967296');

-- A value in text is spelled like any other number.
INSERT INTO cases(name, sql, want) VALUES
('exponents and signs',
 'SELECT tiling_setting(''time_limit'', ''1e2''), tiling_setting(''time_limit'', ''+25E-2''), tiling_setting(''time_limit'', ''0e999''), tiling_setting(''memory_limit'', ''1.5e3 kB'')',
 '100|0.25|0|1500000'),
('many digits',
 'SELECT tiling_setting(''time_limit'', ''007.000000000000000000000000000000000000000000000''), tiling_setting(''memory_limit'', ''9007199254740991.0'')',
 '7|9007199254740991'),
('not a time: 1e',
 'SELECT tiling_setting(''time_limit'', ''1e'')',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''1e'''),
('not a time: -2',
 'SELECT tiling_setting(''time_limit'', ''-2'')',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''-2'''),
('not a time: 1e999',
 'SELECT tiling_setting(''time_limit'', ''1e999'')',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''1e999'''),
('not a time: 1e-999',
 'SELECT tiling_setting(''time_limit'', ''1e-999'')',
 'error: tiling_setting: time_limit must be a number of seconds up to 10^15, or 0 for none, not ''1e-999''');
