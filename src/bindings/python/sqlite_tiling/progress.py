"""Shows progress: a bar on a terminal, and elsewhere a line for each new percent."""

from __future__ import annotations

import shutil
import time
from datetime import timedelta
from typing import TextIO

BAR_WIDTH = 20


class ProgressBar:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.started = time.monotonic()
        self.percent = 0
        self.is_drawn = False

    def show(self, saved: int, total: int) -> None:
        if total == 0:
            print("nothing to score", file=self.stream)
            return
        percent = 100 * saved // total
        line = f"scored {saved:,} of {total:,} ({percent}%)"
        if self.stream.isatty():
            if 0 < saved < total:
                seconds = (time.monotonic() - self.started) * (total - saved) / saved
                line += f", about {timedelta(seconds=round(seconds))} left"
            bar = "#" * (BAR_WIDTH * saved // total)
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{f'[{bar:{BAR_WIDTH}}] {line}':{width}.{width}}", end="", file=self.stream, flush=True)
            self.is_drawn = True
        elif percent > self.percent:
            print(line, file=self.stream, flush=True)
        self.percent = percent

    def close(self) -> None:
        if self.is_drawn:
            print(file=self.stream)
