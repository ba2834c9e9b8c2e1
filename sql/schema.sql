-- Creates the tables for stored puzzles, and their reports. Running it again changes nothing.
--
-- Nothing here calls the extension, so any client can read, edit, dump and VACUUM the database.
.bail on
BEGIN IMMEDIATE;

-- The format has a table of its own: user_version belongs to the user.
CREATE TABLE IF NOT EXISTS tiling_format(version INTEGER NOT NULL);
INSERT INTO tiling_format SELECT 1 WHERE NOT EXISTS (SELECT * FROM tiling_format);
CREATE TEMP TABLE tiling_guard(version CONSTRAINT "this database is from a newer sqlite-tiling" CHECK (version = 1));
INSERT INTO tiling_guard SELECT version FROM tiling_format;
DROP TABLE tiling_guard;

-- `expected` is TEXT, because an INTEGER column would round a count above 2^63.
CREATE TABLE IF NOT EXISTS boards(
    id INTEGER PRIMARY KEY, name TEXT, h INTEGER, w INTEGER, rows_text TEXT, pieces TEXT, expected TEXT);
CREATE TABLE IF NOT EXISTS domino_puzzles(
    id INTEGER PRIMARY KEY, name TEXT, n INTEGER, m INTEGER, dominoes_json TEXT, expected TEXT);
-- These fail, and undo everything, if the user has other tables with those names.
SELECT id, name, h, w, rows_text, pieces, expected FROM boards LIMIT 0;
SELECT id, name, n, m, dominoes_json, expected FROM domino_puzzles LIMIT 0;
CREATE INDEX IF NOT EXISTS boards_by_name ON boards(name) WHERE name IS NOT NULL;
CREATE INDEX IF NOT EXISTS domino_puzzles_by_name ON domino_puzzles(name) WHERE name IS NOT NULL;

-- A score holds a copy of the puzzle that it is for, and counts only while that still matches: triggers would miss
-- INSERT OR REPLACE. `refused_at` is the value of the limit that refused it. `tilings` has no type, so stays exact.
CREATE TABLE IF NOT EXISTS board_scores(
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, tilings, tilings_text TEXT, log10_tilings REAL,
    free_cells INTEGER, regions INTEGER, why_none TEXT, error TEXT, refused_at REAL,
    scored_h INTEGER, scored_w INTEGER, scored_rows_text TEXT, scored_pieces TEXT);
CREATE TABLE IF NOT EXISTS domino_scores(
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, reach INTEGER, max_slides INTEGER,
    hole_row INTEGER, hole_col INTEGER, error TEXT, refused_at REAL,
    scored_n INTEGER, scored_m INTEGER, scored_dominoes_json TEXT);

-- Every puzzle with its current score. The status is 'unscored' if it is new or edited.
CREATE VIEW IF NOT EXISTS board_report AS
SELECT b.id, name, h, w, rows_text, pieces, expected, ifnull(status, 'unscored') AS status,
       tilings, tilings_text, log10_tilings, free_cells, regions, why_none, error, refused_at
FROM boards AS b
LEFT JOIN board_scores AS s
    ON s.id = b.id AND scored_h IS h AND scored_w IS w AND scored_rows_text IS rows_text AND scored_pieces IS pieces;

CREATE VIEW IF NOT EXISTS domino_report AS
SELECT p.id, name, n, m, dominoes_json, expected, ifnull(status, 'unscored') AS status,
       reach, max_slides, hole_row, hole_col, error, refused_at
FROM domino_puzzles AS p
LEFT JOIN domino_scores AS s
    ON s.id = p.id AND scored_n IS n AND scored_m IS m AND scored_dominoes_json IS dominoes_json;

CREATE VIEW IF NOT EXISTS puzzle_report AS
SELECT 'board' AS kind, id, name, status, tilings_text AS answer, expected, error FROM board_report
UNION ALL
SELECT 'domino', id, name, status, CAST(reach AS TEXT), expected, error FROM domino_report;

-- The puzzles that another run could score: refused_at is NULL, or a limit to exceed.
CREATE VIEW IF NOT EXISTS score_backlog AS
SELECT 'board' AS kind, id, status, refused_at FROM board_report WHERE status NOT IN ('ok', 'invalid')
UNION ALL
SELECT 'domino', id, status, refused_at FROM domino_report WHERE status NOT IN ('ok', 'invalid');

CREATE VIEW IF NOT EXISTS score_summary AS
SELECT kind, status, count(*) AS puzzles FROM puzzle_report GROUP BY kind, status;

-- The puzzles that have an expected answer. Blanks around it, leading zeros and a final ".0" do not matter.
CREATE VIEW IF NOT EXISTS score_checks AS
SELECT kind, id, name, status, answer, expected, error,
       answer IS NOT NULL AND ltrim(wanted, '0') IN (ltrim(answer, '0'), ltrim(answer, '0') || '.0') AS agrees
FROM (SELECT *, trim(expected, char(9, 10, 13, 32, 160)) AS wanted FROM puzzle_report)
WHERE wanted <> '';

COMMIT;
