"""The command line: python -m sqlite_tiling score my.db --jobs N"""

from __future__ import annotations

import argparse
import sqlite3
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing

from .backlog import Backlog
from .pool import process_pool, usable_cpus
from .progress import ProgressBar
from .scoring import score

RESUME = "Saved scores are kept; run the command again to go on."


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m sqlite_tiling")
    about = "score the stored puzzles that are new, edited, or were refused under a lower limit"
    command = parser.add_subparsers(dest="command", required=True).add_parser("score", help=about, description=about)
    command.add_argument("database", help="a file with the tables of sql/schema.sql")
    command.add_argument(
        "-j", "--jobs", type=int, default=usable_cpus(), metavar="N", help="processes (default: one per usable CPU)"
    )
    command.add_argument("--memory-limit", metavar="SIZE", help="for each job: bytes, or a size such as '8 GiB'")
    command.add_argument("--time-limit", metavar="SECONDS", help="for each puzzle; 0 for none")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        command.error("--jobs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    try:
        with process_pool(arguments.jobs) as executor, closing(ProgressBar(sys.stderr)) as bar:
            score(
                arguments.database,
                executor,
                jobs=arguments.jobs,
                memory_limit=arguments.memory_limit,
                time_limit=arguments.time_limit,
                progress=bar.show,
            )
        with closing(Backlog(arguments.database)) as backlog:
            for line in backlog.summary():
                print(line, file=sys.stderr)
    except KeyboardInterrupt:
        print(f"Interrupted. {RESUME}", file=sys.stderr)
        sys.exit(130)
    except (BrokenExecutor, MemoryError) as error:
        if str(error):
            print(error, file=sys.stderr)
        sys.exit(f"A worker was killed or ran out of memory: try a lower --jobs or --memory-limit. {RESUME}")
    except sqlite3.Error as error:
        sys.exit(f"cannot score {arguments.database}: {error}")


if __name__ == "__main__":
    main()
