"""Creates the tables for stored puzzles."""

from __future__ import annotations

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from .loading import ApswConnection, load

OLD_REPORTS = "SELECT 1 FROM sqlite_master WHERE type = 'view' AND sql GLOB '*.id AND scored_[hn] IS *'"


def create_tables(database: str | os.PathLike[str] | sqlite3.Connection | ApswConnection) -> None:
    """Creates, upgrades or repairs the tables. On an error nothing changes, and neither does it on a second call.

    A file is created if need be. A connection gets the extension if it lacks it, and its transaction stays open.
    """
    if isinstance(database, (str, os.PathLike)):
        run_schema(Path(database))
        return
    try:
        database.cursor().execute("SELECT tiling_version()").fetchall()
    except Exception:  # each client has its own class
        load(database)
    database.cursor().execute("SELECT tiling_create_tables()").fetchall()


def run_schema(file: Path) -> None:
    """Runs this package's copy of sql/schema.sql, which works on a Python that cannot load extensions."""
    script = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    script = re.sub(r"(?m)^\..*", "", script)  # less the shell's dot-commands
    with closing(sqlite3.connect(file.resolve(), timeout=60)) as connection:
        if not connection.execute(OLD_REPORTS).fetchall():
            script = re.sub(r"(?s)-- begin repair.*?-- begin views", "", script)
        try:
            connection.executescript(f"BEGIN IMMEDIATE; {script}\nCOMMIT")
        except sqlite3.IntegrityError as error:
            misfit = connection.execute("SELECT min(misfit) FROM temp.tiling_refusal").fetchone()[0]
            if misfit is None:
                raise
            raise sqlite3.OperationalError(misfit) from error
