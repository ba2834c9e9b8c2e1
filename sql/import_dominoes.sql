-- Adds the puzzles of a contest file or a CSV file to `domino_puzzles`, with tiling_import. A bad file adds nothing.
--
--   .parameter set :file "'input.txt'"
--   .parameter set :answers "'output.txt'"      optional: the expected answers
.bail on
DROP TABLE IF EXISTS temp.tiling_refusal;
CREATE TEMP TABLE tiling_refusal(ok CONSTRAINT ":answers names no file, or an empty one" CHECK (ok));
INSERT INTO tiling_refusal SELECT :answers IS NULL OR ifnull(length(readfile(:answers)), 0) > 0;
DROP TABLE tiling_refusal;

-- The reader refuses a file of the other kind. It comes by itself: a statement that has read cannot wait for a lock.
SELECT NULL FROM (SELECT case_no FROM domino_read(readfile(:file), readfile(:answers)) LIMIT 1) WHERE case_no < 0;
SELECT NULL WHERE 0 > tiling_import(:file, readfile(:file), readfile(:answers));
