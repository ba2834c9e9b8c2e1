"""A database of puzzles for each test, and tiling_score_stored as the measure of what is right."""

import os
import shlex
import shutil
import sqlite3
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

import sqlite_tiling

ROOT = Path(__file__).resolve().parents[2]
SQL = ROOT / "sql"
SQLITE3 = shlex.split(os.environ.get("SQLITE3", "sqlite3"))

SCORE = "SELECT tiling_score_stored()"
SLOW_BOARD = "INSERT INTO boards(h, w, rows_text) VALUES (18, 6000, boardcover_rect(18, 6000))"
MIXED = """
    INSERT INTO boards(h, w, rows_text, pieces) VALUES
        (2, 3, '.../...', NULL), (2, 3, '.../...', 'I2'), (2, 2, '../..', NULL), (2, 3, '.../..', NULL),
        (6, 60, boardcover_rect(6, 60), NULL), (30, 30, boardcover_rect(30, 30), NULL),
        (NULL, NULL, NULL, NULL), ('two', 2.5, '.../...', NULL), (2, 3, 7, 8), (2, 3, '', x''),
        (2, 3, CAST('.../...' AS BLOB), NULL), (1, 3, x'fffe2e002e002e00', 'I3'),
        (1, 3, CAST(x'fffe2e002e002e00' AS TEXT), 'I3'), (1, 3, CAST(x'2eff2e' AS TEXT), NULL),
        (CAST(x'c3' AS TEXT), 3, '...', CAST(x'80' AS TEXT)), (1, 3, '…', 'I3'), (1, 3, '.' || char(0) || '.', NULL);
    INSERT INTO domino_puzzles(n, m, dominoes_json) VALUES
        (1, 3, '[[1,2,1,3]]'), (1, 3, '[[1,2,1,3]'), (1, 3, CAST('[[1,2,1,3]]' AS BLOB)), (1, 3, NULL),
        (1, 3, CAST(x'5bff5d' AS TEXT)), (301, 301, domino_random(301, 301, 1))"""


def documented(start):
    """The line of the manual that starts so."""
    return next(line for line in (ROOT / "docs/clients.md").read_text().splitlines() if line.startswith(start))


def small_boards(count):
    return f"""INSERT INTO boards(h, w, rows_text)
               SELECT 6, 6, boardcover_random(6, 6, 24, value) FROM generate_series(1, {count})"""


class StoredTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.database = self.folder / "my puzzles #1?.db"
        self.shell(f".read '{SQL}/schema.sql'")

    def shell(self, *commands, database=None):
        start = ["-bail", "-batch", "-init", os.devnull, database or self.database]
        load = f".load '{sqlite_tiling.loadable_path()}'"
        done = subprocess.run([*SQLITE3, *start, load, *commands], capture_output=True, timeout=60)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode(errors="backslashreplace").splitlines()

    def value(self, sql):
        with closing(sqlite3.connect(self.database, timeout=30)) as connection:
            return connection.execute(sql).fetchone()[0]

    def scores(self, database=None):
        return self.shell(".dump board_scores domino_scores score_attempts", database=database)

    def scores_by_extension(self, *settings):
        """What the extension alone makes of a copy of the database as it is now."""
        copy = shutil.copy(self.database, self.folder / "copy.db")
        self.shell(*settings, SCORE, database=copy)
        return self.scores(copy)

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.02)
