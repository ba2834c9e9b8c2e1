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
.mode list
.headers off
DROP TABLE IF EXISTS temp.tiling_bfile;
CREATE TEMP TABLE tiling_bfile(
    first INTEGER, last INTEGER, step INTEGER, old TEXT,
    CONSTRAINT "set :file and :last first" CHECK (old IS NOT NULL AND last IS NOT NULL),
    CONSTRAINT ":first, :last and :step must be whole numbers"
        CHECK (last IS NULL OR typeof(first) || typeof(last) || typeof(step) = 'integerintegerinteger'),
    CONSTRAINT ":first is above :last" CHECK (first <= last),
    CONSTRAINT "the file holds other terms: :first must be one of them, or the next" CHECK (
        old NOT GLOB '*' || char(10) || '[0-9]*' OR instr(old, char(10) || first || ' ') OR
        instr(old, char(10) || (first - 1) || ' ')));
INSERT INTO tiling_bfile
SELECT ifnull(:first, 1), :last, ifnull(:step, 1),
       char(10) || CASE WHEN :file IS NULL THEN NULL
                        WHEN substr(backup, 1, length(saved)) = saved THEN backup ELSE ifnull(saved, '') END
FROM (SELECT CAST(readfile(:file) AS TEXT) AS saved, CAST(readfile(:file || '.bak') AS TEXT) AS backup);
UPDATE tiling_bfile SET old = old || char(10) WHERE substr(old, -1) <> char(10);
UPDATE tiling_bfile SET old = substr(old, 1, instr(old, char(10) || first || ' ')) WHERE instr(old, char(10) || first || ' ');

-- With a third argument, writefile raises an error if it fails.
WITH RECURSIVE terms(n, side, lines, is_new) AS (
    SELECT first - 1, first * step, substr(old, 2), 0 FROM tiling_bfile
    UNION ALL
    SELECT n + 1, side + step,
           lines || (n + 1) || ' ' ||
           CASE side WHEN 0 THEN boardcover(1, 1, '#', :pieces)
                     ELSE boardcover(ifnull(:height, side), side, boardcover_rect(ifnull(:height, side), side), :pieces)
           END || char(10), 1
    FROM terms, tiling_bfile WHERE n < last)
SELECT CASE WHEN writefile(:file || '.bak', lines, 0) THEN printf('a(%d) is saved; %d bytes in all', n, writefile(:file, lines, 0)) END
FROM terms WHERE is_new;
DROP TABLE tiling_bfile;
