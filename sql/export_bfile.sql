-- Writes an OEIS b-file, in which a(n) counts the tilings of a rectangle. The file is saved after every term, so a
-- run that is stopped or refused keeps what it has found. It needs no tables.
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
CREATE TEMP TABLE tiling_guard(ok CONSTRAINT "set :file and :last first" CHECK (ok));
INSERT INTO tiling_guard SELECT :file IS NOT NULL AND :last IS NOT NULL;
DROP TABLE tiling_guard;

WITH RECURSIVE terms(n, side, lines) AS (
    SELECT ifnull(:first, 1) - 1, ifnull(:first, 1) * ifnull(:step, 1), ''
    UNION ALL
    SELECT n + 1, side + ifnull(:step, 1),
           lines || (n + 1) || ' ' ||
           CASE side WHEN 0 THEN boardcover(1, 1, '#', :pieces)
                     ELSE boardcover(ifnull(:height, side), side, boardcover_rect(ifnull(:height, side), side), :pieces)
           END || char(10)
    FROM terms WHERE n < :last)
SELECT printf('a(%d) is saved; %d bytes in all', n, writefile(:file, lines)) FROM terms WHERE lines <> '';
