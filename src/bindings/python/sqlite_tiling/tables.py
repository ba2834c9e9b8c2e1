"""Creates the tables for stored puzzles, from the copy of sql/schema.sql that this package carries."""

from __future__ import annotations

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path


def create_tables(database: str | os.PathLike[str]) -> None:
    """Creates the file if need be. On an error nothing changes, and neither does it on a second call."""
    script = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(Path(database).resolve(), timeout=60)) as connection:
        connection.executescript(re.sub(r"(?m)^\..*", "", script))  # less the shell's dot-commands
