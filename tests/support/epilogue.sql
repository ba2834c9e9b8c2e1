-- Table functions need 3.26.
UPDATE cases SET since = max(since, 3026000)
WHERE sql GLOB '*FROM boardcover_*' OR sql GLOB '*FROM domino_*' OR sql GLOB '*FROM exact_cover_*';

-- Of the versions that we test, 3.25 is the first to name the columns of VALUES.
UPDATE cases SET since = max(since, 3025000) WHERE sql GLOB '*column1*';

CREATE TABLE results AS
SELECT name, want, outcome(sql) AS got,
       since > 3000000 + 1000 * CAST(substr(sqlite_version(), 3) AS INTEGER) AS is_too_new
FROM cases;

-- A case that is too new for the host runs all the same, as it must neither crash nor leak.
SELECT CASE WHEN is_too_new AND got NOT GLOB 'harness: *' THEN 'skip ' || name
            WHEN got IS want OR (want GLOB 'like: *' AND got LIKE substr(want, 7)) THEN 'ok ' || name
            ELSE 'FAIL ' || name || ': want ' || substr(want, 1, 500) || ', got ' || substr(ifnull(got, ''), 1, 500) END
FROM results;
