CREATE TABLE results AS
SELECT name, want, outcome(sql) AS got FROM cases
WHERE since <= 3000000 + 1000 * CAST(substr(sqlite_version(), 3) AS INTEGER);

SELECT CASE WHEN got IS want OR (want GLOB 'like: *' AND got LIKE substr(want, 7)) THEN 'ok ' || name
            ELSE 'FAIL ' || name || ': want ' || substr(want, 1, 500) || ', got ' || substr(ifnull(got, ''), 1, 500) END
FROM results;
SELECT 'skip ' || name FROM cases WHERE name NOT IN (SELECT name FROM results);
