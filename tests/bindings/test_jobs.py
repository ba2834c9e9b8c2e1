import os
import sys
from unittest import mock

from sqlite_tiling import __main__ as command
from sqlite_tiling import scoring
from stored import StoredTest


class DefaultJobs(StoredTest):
    def default_jobs(self):
        """Of the function and of the command, on a machine with 64 CPUs."""
        with (
            mock.patch("os.cpu_count", return_value=64),
            mock.patch.object(scoring, "thread_pool", wraps=scoring.thread_pool) as pool,
            mock.patch.object(sys, "argv", ["sqlite_tiling", "score", "my.db"]),
        ):
            scoring.score(self.database)
            return pool.call_args.args[0], command.parse_arguments().jobs

    def test_affinity_lowers_it(self):
        if not hasattr(os, "sched_setaffinity"):
            self.skipTest("this system has no affinity")
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        self.assertEqual(self.default_jobs(), (len(allowed), len(allowed)))
        os.sched_setaffinity(0, [min(allowed)])
        self.assertEqual(self.default_jobs(), (1, 1))

    def test_every_cpu_on_a_system_without_affinity(self):
        with mock.patch.dict(vars(os)):
            vars(os).pop("sched_getaffinity", None)
            self.assertEqual(self.default_jobs(), (64, 64))
