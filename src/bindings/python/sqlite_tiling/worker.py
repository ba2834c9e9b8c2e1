"""Scores one batch. It needs no file, so it can run on another machine."""

from __future__ import annotations

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from typing import Callable, Optional, Union

from .loading import load

SECONDS_PER_BATCH = 0.5

Value = Union[None, int, float, str, bytes]
Row = tuple[Value, ...]

# A pool of our own sets this in its processes. Once it returns true, the running count stops.
should_stop: Optional[Callable[[], bool]] = None


class Text(bytes):
    """A TEXT value, left undecoded since it may not be valid UTF-8. Plain bytes are a BLOB."""


@dataclass(frozen=True)
class Limits:
    """The two settings, in any form that tiling_setting takes. None is the default."""

    memory: Value
    time: Value


@dataclass(frozen=True)
class Batch:
    """Puzzles as (is_board, height, width, puzzle, pieces), and the limits to score them under."""

    puzzles: list[Row]
    limits: Limits


def apply_limits(connection: sqlite3.Connection, limits: Limits) -> Limits:
    """Loads the extension, sets the limits, and returns them as numbers."""
    load(connection)
    sql = "SELECT tiling_setting('memory_limit', ?), tiling_setting('time_limit', ?)"
    return Limits(*connection.execute(sql, (limits.memory, limits.time)).fetchone())


def score_puzzle(connection: sqlite3.Connection, puzzle: Row) -> Row:
    function, arguments = ("boardcover_score", puzzle[1:]) if puzzle[0] else ("domino_score", puzzle[1:4])
    marks = ", ".join(["CAST(? AS TEXT)" if isinstance(value, Text) else "?" for value in arguments])
    row: Row = connection.execute(f"SELECT * FROM {function}({marks})", arguments).fetchone()
    return row


def score_batch(batch: Batch) -> list[Row]:
    """The scores of the first puzzles: at least one, and all if they are quick.

    Stopping early lets slow puzzles be saved one by one, and spread over the workers.
    """
    scores = []
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        apply_limits(connection, batch.limits)
        connection.set_progress_handler(should_stop, 1000)
        deadline = time.monotonic() + SECONDS_PER_BATCH
        for puzzle in batch.puzzles:
            scores.append(score_puzzle(connection, puzzle))
            if time.monotonic() > deadline:
                break
    return scores
