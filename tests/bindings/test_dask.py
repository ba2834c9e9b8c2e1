import logging
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import sqlite_tiling
from distributed import Client, LocalCluster
from stored import MIXED, ROOT, StoredTest, documented, small_boards

# Long enough to catch a worker in the middle of it.
BUSY_BOARD = "INSERT INTO boards(h, w, rows_text) VALUES (24, 24, boardcover_rect(24, 24))"


class Dask(StoredTest):
    def cluster(self):
        return LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            # Every node serves HTTP even with no dashboard, and on all interfaces unless it is given an address.
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=str(self.folder),
            silence_logs=logging.CRITICAL,
        )

    def test_one_count_spread_over_workers(self):
        manual = (ROOT / "docs/clients.md").read_text()
        recipe = manual.split("### One count on a cluster")[1].split("```python")[1].split("```")[0]
        with self.cluster() as cluster, Client(cluster) as client:
            names = {"client": client}
            exec(recipe, names)
        self.assertEqual(names["count"], 15105645789047859299613180380516)  # OEIS A351322

    def test_a_cluster_that_loses_a_worker(self):
        self.shell(*[BUSY_BOARD] * 4, MIXED, small_boards(1000))
        want = self.scores_by_extension()
        cluster = self.cluster()
        with ThreadPoolExecutor(1) as caller, cluster, Client(cluster) as client:
            address, pid = client.run(os.getpid).popitem()
            example = documented('sqlite_tiling.score("my.db", client').replace('"my.db"', "database")
            names = {"sqlite_tiling": sqlite_tiling, "client": client, "database": self.database}
            run = caller.submit(eval, example, names)
            self.wait_until(lambda: "score_some" in str(client.call_stack().get(address)))
            self.wait_until(lambda: self.value("SELECT count(*) FROM score_attempts WHERE unfinished"))
            os.kill(pid, signal.SIGKILL)
            self.assertFalse(run.done())
            self.assertEqual(run.result(timeout=90), 1027)
            self.assertNotIn(address, client.nthreads())
        self.assertEqual(self.scores(), want)
