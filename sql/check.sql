-- Compares the scores with `expected`, and lists the differences. Fails on any, or if there is nothing to compare.
.bail on
.mode list --reset
.headers off
SELECT printf('%s %d%s: expected %s, but %s', kind, id, ifnull(' (' || name || ')', ''), expected,
              coalesce('the answer is ' || answer, error, 'it is not scored'))
FROM score_checks WHERE NOT agrees ORDER BY kind, id;
SELECT printf('%d compared, %d differ', count(*), total(NOT agrees)) FROM score_checks;

DROP TABLE IF EXISTS temp.tiling_refusal;
CREATE TEMP TABLE tiling_refusal(
    compared CONSTRAINT "no puzzle has an expected answer" CHECK (compared > 0),
    differing CONSTRAINT "some answers are not as expected" CHECK (differing = 0));
INSERT INTO tiling_refusal SELECT count(*), total(NOT agrees) FROM score_checks;
DROP TABLE tiling_refusal;
