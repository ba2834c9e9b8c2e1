-- Creates, upgrades or repairs the tables for stored puzzles, and their reports. Running it again changes no row.
--
-- Nothing here calls the extension, so any client can read, edit, dump and VACUUM the database. The extension is built
-- with the parts between "begin" and "end", but for "repair". There is no transaction, which an error would leave open
-- in a live shell: the checks come first, and a run that is cut short can be repeated.
.bail on
DROP TABLE IF EXISTS temp.tiling_refusal;
CREATE TEMP TABLE tiling_refusal(
    misfit,
    is_final CONSTRAINT "a table or view has another shape than ours; nothing is changed" CHECK (NOT is_final),
    version CONSTRAINT "this database is from a newer sqlite-tiling" CHECK (version IN (1, 2)));
INSERT INTO tiling_refusal(misfit)
-- begin misfits
-- What has one of our names but not its shape. The tables of puzzles may have more columns, and columns with no type.
-- SQLite may be unable to list a view's columns until a dropped table is back or an old report is repaired.
WITH ours(type, name, is_open, columns) AS (VALUES
    ('table', 'tiling_format', 0, 'version INTEGER'),
    ('table', 'boards', 1,
     'id INTEGER PRIMARY KEY, name TEXT, h INTEGER, w INTEGER, rows_text TEXT, pieces TEXT, expected TEXT'),
    ('table', 'domino_puzzles', 1,
     'id INTEGER PRIMARY KEY, name TEXT, n INTEGER, m INTEGER, dominoes_json TEXT, expected TEXT'),
    ('table', 'board_scores', 0,
     'id INTEGER PRIMARY KEY, status TEXT, tilings, tilings_text TEXT, log10_tilings REAL, free_cells INTEGER, ' ||
     'regions INTEGER, why_none TEXT, error TEXT, refused_at REAL, ' ||
     'scored_h INTEGER, scored_w INTEGER, scored_rows_text TEXT, scored_pieces TEXT'),
    ('table', 'domino_scores', 0,
     'id INTEGER PRIMARY KEY, status TEXT, reach INTEGER, max_slides INTEGER, hole_row INTEGER, hole_col INTEGER, ' ||
     'error TEXT, refused_at REAL, scored_n INTEGER, scored_m INTEGER, scored_dominoes_json TEXT'),
    ('table', 'score_attempts', 0, 'kind TEXT, id INTEGER, version INTEGER, unfinished INTEGER'),
    ('view', 'board_report', 0, 'id, name, h, w, rows_text, pieces, expected, status, ' ||
     'tilings, tilings_text, log10_tilings, free_cells, regions, why_none, error, refused_at'),
    ('view', 'domino_report', 0,
     'id, name, n, m, dominoes_json, expected, status, reach, max_slides, hole_row, hole_col, error, refused_at'),
    ('view', 'puzzle_report', 0, 'kind, id, name, status, answer, expected, error'),
    ('view', 'score_backlog', 0, 'kind, id, status, refused_at'),
    ('view', 'score_summary', 0, 'kind, status, puzzles'),
    ('view', 'score_checks', 0, 'kind, id, name, status, answer, expected, error, agrees'),
    ('index', 'boards_by_name', 0, ''),
    ('index', 'domino_puzzles_by_name', 0, '')),
state(needs_repair) AS (
    SELECT total(lower(name) = 'tiling_format') AND (
        total(type = 'table' AND lower(name) IN ('boards', 'domino_puzzles', 'board_scores', 'domino_scores')) < 4 OR
        total(type = 'view' AND lower(name) IN ('board_report', 'domino_report', 'puzzle_report')) < 3 OR
        total(name IN ('board_report', 'domino_report') AND sql GLOB '*.id AND scored_[hn] IS *'))
    FROM main.sqlite_master)
SELECT printf('the %s %s has another shape than ours; rename it, or use another database. We need the %s %s(%s)',
              found.type, found.name, ours.type, ours.name, ifnull(nullif(columns, ''), 'name'))
FROM state, ours JOIN main.sqlite_master AS found ON found.name = ours.name COLLATE NOCASE AND found.type <> 'trigger'
WHERE CASE WHEN found.type <> ours.type THEN 1 WHEN ours.type = 'index' OR ours.type = 'view' AND needs_repair THEN 0 ELSE (
    SELECT total(fits) <> length(columns) - length(replace(columns, ',', '')) + 1 OR NOT is_open AND NOT min(fits)
    FROM (SELECT instr(', ' || lower(columns) || ',', ', ' || lower(c.name) || CASE
              WHEN ours.type = 'view' THEN ','
              WHEN c.pk AND NOT EXISTS (SELECT * FROM pragma_index_list(found.name, 'main') WHERE origin = 'pk')
                  THEN ' integer primary key,'
              WHEN c.type LIKE '%INT%' THEN ' integer,'
              WHEN c.type LIKE '%CHAR%' OR c.type LIKE '%CLOB%' THEN ' text,'
              WHEN c.type <> '' THEN ' ' || lower(c.type) || ','
              WHEN is_open AND lower(c.name) <> 'id' THEN ' '
              ELSE ',' END) > 0 AS fits
          FROM pragma_table_info(found.name, 'main') AS c)) END;
-- end
SELECT misfit FROM tiling_refusal;
UPDATE tiling_refusal SET is_final = 1;

-- The format has a table of its own: user_version belongs to the user.
-- begin format
CREATE TABLE IF NOT EXISTS main.tiling_format(version INTEGER NOT NULL);
-- end
INSERT INTO tiling_refusal(version) SELECT version FROM main.tiling_format;
DROP TABLE temp.tiling_refusal;

-- begin tables
-- `expected` is TEXT, because an INTEGER column would round a count above 2^63.
CREATE TABLE IF NOT EXISTS main.boards(
    id INTEGER PRIMARY KEY, name TEXT, h INTEGER, w INTEGER, rows_text TEXT, pieces TEXT, expected TEXT);
CREATE TABLE IF NOT EXISTS main.domino_puzzles(
    id INTEGER PRIMARY KEY, name TEXT, n INTEGER, m INTEGER, dominoes_json TEXT, expected TEXT);

-- A score holds a copy of the puzzle that it is for, and counts only while that still matches: triggers would miss
-- INSERT OR REPLACE. `refused_at` is the value of the limit that refused it. `tilings` has no type, so stays exact.
CREATE TABLE IF NOT EXISTS main.board_scores(
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, tilings, tilings_text TEXT, log10_tilings REAL,
    free_cells INTEGER, regions INTEGER, why_none TEXT, error TEXT, refused_at REAL,
    scored_h INTEGER, scored_w INTEGER, scored_rows_text TEXT, scored_pieces TEXT);
CREATE TABLE IF NOT EXISTS main.domino_scores(
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, reach INTEGER, max_slides INTEGER,
    hole_row INTEGER, hole_col INTEGER, error TEXT, refused_at REAL,
    scored_n INTEGER, scored_m INTEGER, scored_dominoes_json TEXT);

-- The tries that gave no answer: the last `version` to refuse a puzzle or call it invalid, as 2000 for 0.2.0, and how
-- many runs ended while it was `unfinished`. A score with no row here is older than this table.
CREATE TABLE IF NOT EXISTS main.score_attempts(
    kind TEXT NOT NULL, id INTEGER NOT NULL, version INTEGER NOT NULL, unfinished INTEGER NOT NULL,
    PRIMARY KEY (kind, id)) WITHOUT ROWID;

-- Format 2 only adds score_attempts to format 1.
INSERT INTO main.tiling_format SELECT 2 WHERE NOT EXISTS (SELECT * FROM main.tiling_format);
UPDATE main.tiling_format SET version = 2 WHERE version = 1;
-- end

-- begin indexes
CREATE INDEX IF NOT EXISTS main.boards_by_name ON boards(name) WHERE name IS NOT NULL;
CREATE INDEX IF NOT EXISTS main.domino_puzzles_by_name ON domino_puzzles(name) WHERE name IS NOT NULL;
-- end

-- The two reports of 0.1.0 and 0.2.0 clash with a user's column named `status`, say. A script cannot choose to drop a
-- view, so it always makes them anew, and stops where that would lose something of the user's.
-- begin repair
CREATE TEMP TABLE tiling_refusal(misfit CONSTRAINT
    "board_report or domino_report has your own trigger or text; use tiling_create_tables(), which keeps it" CHECK (0));
INSERT INTO tiling_refusal
SELECT name FROM (SELECT * FROM main.sqlite_master UNION ALL SELECT * FROM sqlite_temp_master WHERE type = 'trigger')
WHERE lower(tbl_name) IN ('board_report', 'domino_report') AND (type = 'trigger' OR name NOT IN (SELECT name FROM (
-- begin reports
-- Those that are as some version wrote them. The texts are compared without blanks, quotes, + and tables' letters.
SELECT name, sql GLOB '*.id AND scored_[hn] IS *' AS is_old FROM main.sqlite_master
WHERE type = 'view' AND replace(replace(replace(replace(replace(replace(replace(replace(
    sql, ' ', ''), char(10), ''), char(13), ''), '"', ''), '+', ''), 'b.', ''), 'p.', ''), 's.', '') IN (
    'CREATEVIEWboard_reportASSELECTid,name,h,w,rows_text,pieces,expected,ifnull(status,''unscored'')ASstatus,tilings,' ||
    'tilings_text,log10_tilings,free_cells,regions,why_none,error,refused_atFROMboardsASbLEFTJOINboard_scoresASs' ||
    'ONid=idANDscored_hIShANDscored_wISwANDscored_rows_textISrows_textANDscored_piecesISpieces',
    'CREATEVIEWdomino_reportASSELECTid,name,n,m,dominoes_json,expected,ifnull(status,''unscored'')ASstatus,reach,' ||
    'max_slides,hole_row,hole_col,error,refused_atFROMdomino_puzzlesASpLEFTJOINdomino_scoresASs' ||
    'ONid=idANDscored_nISnANDscored_mISmANDscored_dominoes_jsonISdominoes_json')
-- end
)));
DROP TABLE temp.tiling_refusal;
DROP VIEW IF EXISTS main.board_report;
DROP VIEW IF EXISTS main.domino_report;

-- begin views
-- Every puzzle with its current score. The status is 'unscored' if it is new or edited. The + compares as text
-- even where the user's column has no type.
CREATE VIEW IF NOT EXISTS main.board_report AS
SELECT b.id, b.name, b.h, b.w, b.rows_text, b.pieces, b.expected, ifnull(s.status, 'unscored') AS status,
       s.tilings, s.tilings_text, s.log10_tilings, s.free_cells, s.regions, s.why_none, s.error, s.refused_at
FROM boards AS b
LEFT JOIN board_scores AS s
    ON s.id = b.id AND s.scored_h IS b.h AND s.scored_w IS b.w
    AND s.scored_rows_text IS +b.rows_text AND s.scored_pieces IS +b.pieces;

CREATE VIEW IF NOT EXISTS main.domino_report AS
SELECT p.id, p.name, p.n, p.m, p.dominoes_json, p.expected, ifnull(s.status, 'unscored') AS status,
       s.reach, s.max_slides, s.hole_row, s.hole_col, s.error, s.refused_at
FROM domino_puzzles AS p
LEFT JOIN domino_scores AS s
    ON s.id = p.id AND s.scored_n IS p.n AND s.scored_m IS p.m AND s.scored_dominoes_json IS +p.dominoes_json;

CREATE VIEW IF NOT EXISTS main.puzzle_report AS
SELECT 'board' AS kind, id, name, status, tilings_text AS answer, expected, error FROM board_report
UNION ALL
SELECT 'domino', id, name, status, CAST(reach AS TEXT), expected, error FROM domino_report;

-- The puzzles that another run could score: refused_at is NULL, or a limit to exceed.
CREATE VIEW IF NOT EXISTS main.score_backlog AS
SELECT 'board' AS kind, id, status, refused_at FROM board_report WHERE status NOT IN ('ok', 'invalid')
UNION ALL
SELECT 'domino', id, status, refused_at FROM domino_report WHERE status NOT IN ('ok', 'invalid');

CREATE VIEW IF NOT EXISTS main.score_summary AS
SELECT kind, status, count(*) AS puzzles FROM puzzle_report GROUP BY kind, status;

-- The puzzles that have an expected answer. Blanks around it, leading zeros and a final ".0" do not matter.
CREATE VIEW IF NOT EXISTS main.score_checks AS
SELECT kind, id, name, status, answer, expected, error,
       answer IS NOT NULL AND ltrim(wanted, '0') IN (ltrim(answer, '0'), ltrim(answer, '0') || '.0') AS agrees
FROM (SELECT *, trim(expected, char(9, 10, 13, 32, 160)) AS wanted FROM puzzle_report)
WHERE wanted <> '';
-- end
