import os
import pty
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from stored import MIXED, SLOW_BOARD, StoredTest, documented, small_boards


class Command(StoredTest):
    def start(self, *options, stderr=subprocess.PIPE):
        command = [sys.executable, "-m", "sqlite_tiling", "score", self.database, "--jobs", "2", *options]
        process = subprocess.Popen(
            command,
            stderr=stderr,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs inherit SIG_IGN
        )
        self.addCleanup(self.end, process)
        return process

    def end(self, process):
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def finish(self, process):
        """Standard error closes only when the workers have gone too."""
        output = process.communicate(timeout=15)[1]
        self.assertNotIn("Traceback", output)
        return process.returncode, output.splitlines()

    def start_long_run(self):
        self.shell(small_boards(2), SLOW_BOARD, SLOW_BOARD, SLOW_BOARD)
        process = self.start("--time-limit", "0")
        self.wait_until(lambda: self.value("SELECT count(*) FROM board_scores") == 2)
        return process

    def test_scores_reports_and_resumes(self):
        self.shell(MIXED, small_boards(5000))
        want = self.scores_by_extension("SELECT tiling_setting('memory_limit', '1 GiB')")
        summary = self.shell(
            "SELECT printf('%s puzzles, %s: %,d', kind, status, puzzles) FROM score_summary",
            database=self.folder / "copy.db",
        )
        status, lines = self.finish(self.start("--memory-limit", "1 GiB"))
        self.assertEqual((status, lines[-len(summary) - 1 :]), (0, ["scored 5,023 of 5,023 (100%)", *summary]))
        self.assertEqual(self.scores(), want)
        self.assertEqual(self.finish(self.start("--memory-limit", "1 GiB")), (0, ["nothing to score", *summary]))

    def test_the_manuals_example(self):
        self.shell(small_boards(3))
        options = shlex.split(documented("python -m sqlite_tiling score my.db").split("my.db")[1])
        status, lines = self.finish(self.start(*options))
        self.assertEqual((status, lines[-1]), (0, "board puzzles, ok: 3"))

    def test_a_terminal_gets_a_bar(self):
        self.shell(small_boards(2))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start(stderr=terminal).wait(30), 0)
        self.assertIn(b"\r[##########          ] scored 1 of 2 (50%), about 0:00:", os.read(screen, 4096))

    def test_ctrl_c_stops_the_counts_and_keeps_the_scores(self):
        process = self.start_long_run()
        os.killpg(process.pid, signal.SIGINT)
        status, lines = self.finish(process)
        self.assertEqual(status, 130)
        self.assertIn("run the command again", lines[-1])
        self.assertEqual(self.value("SELECT count(*) FROM board_scores"), 2)
        self.assertEqual(self.finish(self.start("--time-limit", "0.01"))[1][-1], "board puzzles, time_limit: 3")

    def test_waits_for_a_lock_until_ctrl_c(self):
        with closing(sqlite3.connect(self.database)) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            process = self.start()
            self.wait_until(lambda: self.has_open_database(process))
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            self.assertEqual(self.finish(process)[0], 130)

    def has_open_database(self, process):
        with suppress(OSError):
            return any(file.samefile(self.database) for file in Path(f"/proc/{process.pid}/fd").iterdir())

    def test_workers_do_not_outlive_a_killed_parent(self):
        process = self.start_long_run()
        process.kill()
        self.assertEqual(self.finish(process)[0], -signal.SIGKILL)

    def test_a_killed_worker_ends_the_run_with_advice(self):
        process = self.start_long_run()
        children = subprocess.check_output(["pgrep", "-P", str(process.pid), "-f", "spawn_main"])
        os.kill(int(children.split()[0]), signal.SIGKILL)
        status, lines = self.finish(process)
        self.assertEqual(status, 1)
        self.assertIn("try a lower --jobs", lines[-1])
        self.assertIn("board 3, board 4", lines[-2])

    def check_refusal(self, message, *options):
        status, lines = self.finish(self.start(*options))
        self.assertNotEqual(status, 0)
        self.assertIn(message, lines[-1])

    def test_bad_options(self):
        self.check_refusal("--jobs must be at least 1", "--jobs", "0")
        self.check_refusal("memory_limit must be", "--memory-limit", "lots")

    def test_bad_files(self):
        self.database = self.folder / "other.db"
        self.check_refusal("unable to open")
        self.assertFalse(self.database.exists())
        self.database.touch()
        self.check_refusal("sql/schema.sql")
        self.database.write_text("2 3\n...\n...\n" * 20)
        self.check_refusal("not a database")
