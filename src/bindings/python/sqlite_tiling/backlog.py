"""The database's side of scoring. It keeps to the rules of sql/score.sql, so either can resume the other's run."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .worker import Limits, Row, Text

BYTES_PER_BATCH = 1 << 20
SECONDS_TO_WAIT_FOR_LOCK = 60

# Temporary tables spill to disk, so memory does not grow with the backlog. `held` has the puzzles that are out being
# scored. A score is saved with that copy, so a puzzle that is edited meanwhile stays unscored.
TEMPORARY_SCHEMA = (
    "CREATE TEMP TABLE limits(status, value)",
    "CREATE TEMP TABLE queue(place INTEGER PRIMARY KEY, kind, id)",
    "CREATE TEMP TABLE held(place INTEGER PRIMARY KEY, kind, id, height, width, puzzle, pieces)",
    """CREATE TEMP VIEW queued AS
       SELECT place, kind, queue.id, ifnull(h, n) AS height, ifnull(w, m) AS width,
              ifnull(rows_text, dominoes_json) AS puzzle, pieces
       FROM queue
       LEFT JOIN boards ON kind = 'board' AND boards.id = queue.id
       LEFT JOIN domino_puzzles ON kind = 'domino' AND domino_puzzles.id = queue.id""",
)
SET_LIMITS = "INSERT INTO limits VALUES ('memory_limit', ?), ('time_limit', ifnull(nullif(?, 0), 1e300))"
FILL_QUEUE = """
    INSERT INTO queue(kind, id)
    SELECT kind, id FROM score_backlog AS puzzle
    WHERE refused_at IS NULL OR refused_at < (SELECT value FROM limits WHERE status = puzzle.status)"""
SAVE_BOARD = """
    INSERT OR REPLACE INTO board_scores
    SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT value FROM limits WHERE status = ?), height, width, puzzle, pieces
    FROM held WHERE place = ?"""
SAVE_DOMINO = """
    INSERT OR REPLACE INTO domino_scores
    SELECT id, ?, ?, ?, ?, ?, ?, (SELECT value FROM limits WHERE status = ?), height, width, puzzle
    FROM held WHERE place = ?"""
IN_RANGE = "WHERE place >= ? AND place < ?"


class Backlog:
    """One connection to a database of puzzles. Each puzzle that needs a score has a place in its queue."""

    def __init__(self, database: str | os.PathLike[str]) -> None:
        uri = Path(database).resolve().as_uri() + "?mode=rw"
        self.connection = sqlite3.connect(uri, uri=True, timeout=0.1, isolation_level=None)
        self.connection.text_factory = Text

    def close(self) -> None:
        self.connection.close()

    def execute_patiently(self, sql: str) -> None:
        """Waits for a lock in short steps, because Ctrl-C cannot end SQLite's own wait."""
        deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_LOCK
        while True:
            try:
                self.connection.execute(sql).fetchall()
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """Takes its lock at the start, so that no statement within has to wait."""
        with self.connection:
            self.execute_patiently("BEGIN EXCLUSIVE" if write else "BEGIN")
            self.execute_patiently("SELECT 1 FROM sqlite_master LIMIT 1")
            yield self.connection

    def start(self, limits: Limits) -> range:
        """Drops the scores of deleted puzzles, fills the queue, and returns its places."""
        with self.transaction(write=True) as connection:
            if not connection.execute("PRAGMA table_info(tiling_format)").fetchall():
                raise sqlite3.DatabaseError(
                    "this database has no puzzle tables; create them with sql/schema.sql or create_tables()"
                )
            if connection.execute("SELECT max(version) FROM tiling_format").fetchall() not in ([(1,)], [(None,)]):
                raise sqlite3.DatabaseError("this database is from a newer sqlite-tiling")
            connection.execute("DELETE FROM board_scores WHERE id NOT IN (SELECT id FROM boards)")
            connection.execute("DELETE FROM domino_scores WHERE id NOT IN (SELECT id FROM domino_puzzles)")
        with self.transaction(write=False) as connection:
            for statement in TEMPORARY_SCHEMA:
                connection.execute(statement)
            connection.execute(SET_LIMITS, (limits.memory, limits.time))
            return range(1, connection.execute(FILL_QUEUE).rowcount + 1)

    def take(self, places: range) -> list[Row]:
        """The puzzles at the first of these places: at least one, and all if they are small."""
        puzzles, size = [], 0
        select = f"SELECT kind = 'board', height, width, puzzle, pieces FROM queued {IN_RANGE} ORDER BY place"
        with self.transaction(write=False) as connection:
            with closing(connection.execute(select, (places.start, places.stop))) as rows:
                for row in rows:
                    puzzles.append(row)
                    size += sum(len(value) for value in row if isinstance(value, bytes))
                    if size > BYTES_PER_BATCH:
                        break
            taken = (places.start, places.start + len(puzzles))
            connection.execute(f"INSERT INTO held SELECT * FROM queued {IN_RANGE}", taken)
        return puzzles

    def save(self, places: range, puzzles: list[Row], scores: list[Row]) -> None:
        """Commits the scores of the first puzzles that were taken from these places, and lets go of them all."""
        with self.transaction(write=True) as connection:
            for place, puzzle, score in zip(places, puzzles, scores):
                connection.execute(SAVE_BOARD if puzzle[0] else SAVE_DOMINO, (*score, score[0], place))
            connection.execute(f"DELETE FROM held {IN_RANGE}", (places.start, places.stop))

    def summary(self) -> list[str]:
        sql = "SELECT printf('%s puzzles, %s: %,d', kind, status, puzzles) FROM score_summary"
        with self.transaction(write=False) as connection:
            return [line.decode(errors="replace") for line, in connection.execute(sql)]
