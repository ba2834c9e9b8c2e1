import sqlite3
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import sqlite_tiling
from sqlite_tiling import worker
from stored import MIXED, SLOW_BOARD, SQL, StoredTest, small_boards


class Scoring(StoredTest):
    def score(self, **options):
        with ThreadPoolExecutor(2) as executor:
            return sqlite_tiling.score(self.database, executor, jobs=2, **options)

    def test_stores_what_the_script_stores(self):
        self.shell(MIXED, small_boards(500))
        want = self.scores_by_script()
        self.assertEqual(self.score(), 523)
        self.assertEqual(self.scores(), want)
        self.assertEqual(self.score(), 0)

    def test_a_database_in_utf16(self):
        self.database = self.folder / "wide.db"
        self.shell("PRAGMA encoding = 'UTF-16le'", f".read '{SQL}/schema.sql'", small_boards(20))
        self.shell("INSERT INTO boards(h, w, rows_text, pieces) VALUES (1, 3, '…', 'I3'), (1, 3, '.é.', NULL)")
        want = self.scores_by_script()
        self.assertEqual(self.score(), 22)
        self.assertEqual(self.scores(), want)

    def test_resumes_the_script_after_edits(self):
        self.shell(MIXED, f".read '{SQL}/score.sql'")
        self.shell(
            "UPDATE boards SET pieces = 'I3' WHERE id = 1; DELETE FROM boards WHERE id = 2",
            "REPLACE INTO domino_puzzles(id, n, m, dominoes_json) VALUES (2, 1, 1, '[]')",
            "DELETE FROM domino_puzzles WHERE id = 1",
        )
        want = self.scores_by_script()
        self.assertEqual(self.score(), 2)
        self.assertEqual(self.scores(), want)

    def test_retries_only_under_a_higher_memory_limit(self):
        self.shell("INSERT INTO boards(h, w, rows_text) VALUES (18, 18, boardcover_rect(18, 18))")
        self.shell("INSERT INTO domino_puzzles(n, m, dominoes_json) VALUES (501, 501, domino_random(501, 501, 1))")
        want = self.scores_by_script("SELECT tiling_setting('memory_limit', '64 KiB')")
        self.assertEqual(self.score(memory_limit="64 KiB"), 2)
        self.assertEqual(self.scores(), want)
        self.assertEqual(self.score(memory_limit=65536, time_limit=0), 0)
        self.assertEqual(self.score(), 2)
        self.assertEqual(self.value("SELECT count(*) FROM puzzle_report WHERE status = 'ok'"), 2)

    def test_retries_only_under_a_higher_time_limit(self):
        self.shell(SLOW_BOARD)
        self.assertEqual([self.score(time_limit=limit) for limit in (0.02, 0.02, 0.01, 0.03)], [1, 0, 0, 1])
        self.assertEqual(self.value("SELECT status || refused_at FROM board_report"), "time_limit0.03")

    def test_no_time_limit_is_the_highest(self):
        self.shell(small_boards(1), f".read '{SQL}/score.sql'")
        self.shell("UPDATE board_scores SET status = 'time_limit', refused_at = 1e9")
        self.assertEqual([self.score(), self.score(time_limit=0)], [0, 1])

    def test_a_puzzle_edited_while_it_is_scored_stays_unscored(self):
        self.shell("INSERT INTO boards(h, w, rows_text) VALUES (2, 3, '.../...')")
        shell = self.shell

        class Editing(ThreadPoolExecutor):
            def submit(self, *arguments):
                shell("UPDATE boards SET rows_text = '###/...'")
                return super().submit(*arguments)

        with Editing() as executor:
            sqlite_tiling.score(self.database, executor)
        self.assertEqual(self.value("SELECT status FROM board_report"), "unscored")

    def test_progress_is_committed_and_survives_an_error(self):
        self.shell(small_boards(300))

        def progress(saved, total):
            self.assertEqual((self.value("SELECT count(*) FROM board_scores"), total), (saved, 300))
            if saved > 20:
                raise LookupError

        self.assertRaises(LookupError, self.score, progress=progress)
        left = self.value("SELECT count(*) FROM score_backlog")
        self.assertTrue(0 < left < 280)
        self.assertEqual(self.score(), left)

    def test_the_rest_of_a_batch_that_stops_early_is_sent_again(self):
        self.shell(small_boards(200), MIXED)
        want = self.scores_by_script()
        steps = []

        def progress(saved, total):
            steps.append(saved)
            if saved > 20:  # by now the batches have grown
                worker.SECONDS_PER_BATCH = -1

        with mock.patch.object(worker, "SECONDS_PER_BATCH", 60):
            self.assertEqual(self.score(progress=progress), 223)
        self.assertEqual(steps[-10:], list(range(214, 224)))
        self.assertEqual(self.scores(), want)

    def test_memory_does_not_follow_the_size_of_the_backlog(self):
        self.shell(
            """INSERT INTO domino_puzzles(n, m, dominoes_json)
               SELECT 1, 1, printf('[%200000s]', '') FROM generate_series(1, 200)"""
        )
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.assertEqual(self.score(), 200)
        self.assertLess(tracemalloc.get_traced_memory()[1], 12e6)  # of 40 MB

    def test_a_newer_format_is_left_alone(self):
        self.shell("INSERT INTO board_scores(id, status) VALUES (1, 'ok'); UPDATE tiling_format SET version = 2")
        self.assertRaisesRegex(sqlite3.DatabaseError, "from a newer sqlite-tiling", self.score)
        self.assertEqual(self.value("SELECT count(*) FROM board_scores"), 1)
