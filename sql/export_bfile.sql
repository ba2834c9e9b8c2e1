-- Writes an OEIS b-file, in which a(n) counts the tilings of a rectangle. It needs no tables.
--
-- The file is saved after every term, and what it holds before term :first is kept, so a run that is stopped or refused
-- can be resumed. The shell can only rewrite a file, so FILE.bak is written first: a kill leaves one of the two whole.
--
--   .parameter set :file "'b004003.txt'"
--   .parameter set :last 10         the last n
--   .parameter set :first 0         optional: the first n; 1 by default
--   .parameter set :step 2          optional: the width is :step * n; 1 by default
--   .parameter set :height 4        optional: a square by default
--   .parameter set :pieces "'I2'"   optional
.bail on
.mode list --reset
.headers off
DROP TABLE IF EXISTS temp.tiling_terms;
CREATE TEMP TABLE tiling_terms(
    first INTEGER, last INTEGER, step INTEGER, old BLOB,
    CONSTRAINT "set :file and :last first" CHECK (old IS NOT NULL AND last IS NOT NULL),
    CONSTRAINT ":first, :last and :step must be whole numbers"
        CHECK (last IS NULL OR typeof(first) || typeof(last) || typeof(step) = 'integerintegerinteger'),
    CONSTRAINT ":first is above :last" CHECK (first <= last));
INSERT INTO tiling_terms
SELECT ifnull(:first, 1), :last, ifnull(:step, 1),
       CASE WHEN :file IS NULL THEN NULL WHEN instr(backup, saved) = 1 THEN backup ELSE ifnull(saved, x'') END
FROM (SELECT readfile(:file) AS saved, readfile(:file || '.bak') AS backup);

-- With a third argument, writefile raises an error if it fails.
WITH RECURSIVE terms(n, side, lines, is_new) AS (
    SELECT first - 1, first * step, tiling_bfile(old, first), 0 FROM tiling_terms
    UNION ALL
    SELECT n + 1, side + step, tiling_bfile(lines, n + 1, CASE side
               WHEN 0 THEN boardcover(1, 1, '#', :pieces)
               ELSE boardcover(ifnull(:height, side), side, boardcover_rect(ifnull(:height, side), side), :pieces) END), 1
    FROM terms, tiling_terms WHERE n < last)
SELECT CASE WHEN writefile(:file || '.bak', lines, 0) THEN printf('a(%d) is saved; %d bytes in all', n, writefile(:file, lines, 0)) END
FROM terms WHERE is_new;
DROP TABLE tiling_terms;
