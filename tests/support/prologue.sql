-- A file in tests/cases fills this table. `want` is what outcome() must give for `sql`: see outcome.h.
-- A `want` that starts with "like: " is a LIKE pattern, for messages that hold an estimate.
CREATE TABLE cases(
    name TEXT PRIMARY KEY NOT NULL,
    sql TEXT NOT NULL,
    want TEXT NOT NULL,
    since INTEGER NOT NULL DEFAULT 3009000, -- the oldest SQLite that can run it
    is_slow INTEGER NOT NULL DEFAULT 0      -- 1 leaves it out of the test that fails each allocation
);
