-- Prints `boards` as CSV, with their names and pieces, in the order of the ids. The imports read it back.
--
-- A spreadsheet would run a cell such as =1+1. An apostrophe before it keeps it text, and the imports take that off.
.bail on
.mode list --reset
.headers off
SELECT 'name,h,w,rows_text,pieces';
SELECT (SELECT group_concat(printf('"%s%w"', CASE WHEN ltrim(cell, '''') GLOB '[-=+@' || char(9, 13) || ']*' THEN '''' END,
                                   ifnull(cell, '')))
        FROM (SELECT name AS cell UNION ALL SELECT h UNION ALL SELECT w UNION ALL SELECT rows_text UNION ALL SELECT pieces))
FROM boards ORDER BY id;
