-- Adds the puzzles of a contest file or a CSV file to `boards`. A bad file adds nothing.
--
--   .parameter set :file "'input.txt'"
--   .parameter set :answers "'output.txt'"      (optional: the expected answers)
--
-- A puzzle with no name is called "input.txt#3". One that is already stored under its name or id is not added again.
.bail on
CREATE TEMP TABLE tiling_guard(ok CONSTRAINT ":answers names no file, or an empty one" CHECK (ok));
INSERT INTO tiling_guard SELECT :answers IS NULL OR ifnull(length(readfile(:answers)), 0) > 0;
DROP TABLE tiling_guard;

DROP TABLE IF EXISTS temp.tiling_import;
CREATE TEMP TABLE tiling_import(
    case_no INTEGER PRIMARY KEY, id INTEGER, name TEXT, h INTEGER, w INTEGER, rows_text TEXT, pieces TEXT, expected TEXT);
INSERT INTO tiling_import
SELECT case_no, given_id, ifnull(given_name, :file || '#' || case_no), h, w, rows_text, given_pieces, given_expected
FROM boardcover_read(readfile(:file), readfile(:answers));

-- The file's puzzles that are stored, and their ids.
DROP VIEW IF EXISTS temp.tiling_imported;
CREATE TEMP VIEW tiling_imported AS
SELECT case_no, old.id, new.expected, old.expected AS stored_expected
FROM tiling_import AS new
CROSS JOIN boards AS old NOT INDEXED -- an automatic index on the puzzle would be quadratic in its copies
    ON old.id IN (SELECT new.id UNION ALL SELECT id FROM boards WHERE new.id IS NULL AND name = new.name)
WHERE (old.h, old.w, old.rows_text, old.pieces) IS (new.h, new.w, new.rows_text, new.pieces);

BEGIN IMMEDIATE;
SELECT printf('puzzle %d of the file has the id %d, which a different stored puzzle has', case_no, id)
FROM tiling_import WHERE id IN (SELECT id FROM boards) AND case_no NOT IN (SELECT case_no FROM tiling_imported);
SELECT printf('puzzles %d and %d of the file both have the id %d', min(case_no), max(case_no), id)
FROM tiling_import WHERE id IS NOT NULL GROUP BY id HAVING count(*) > 1;

CREATE TEMP TABLE tiling_update(id INTEGER PRIMARY KEY ON CONFLICT REPLACE, expected TEXT);
INSERT INTO tiling_update SELECT id, expected FROM tiling_imported
WHERE expected IS NOT NULL AND case_no NOT IN (SELECT case_no FROM tiling_imported WHERE stored_expected = expected);
UPDATE boards SET expected = (SELECT expected FROM tiling_update AS u WHERE u.id = boards.id)
WHERE id IN (SELECT id FROM tiling_update);
DROP TABLE tiling_update;

INSERT INTO boards(id, name, h, w, rows_text, pieces, expected)
SELECT id, name, h, w, rows_text, pieces, expected FROM tiling_import
WHERE case_no NOT IN (SELECT case_no FROM tiling_imported)
ORDER BY id IS NULL, case_no;
COMMIT;
