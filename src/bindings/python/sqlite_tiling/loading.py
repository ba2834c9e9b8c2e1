"""Finds the library that this package carries, and loads it."""

from __future__ import annotations

import sqlite3
import sys
from pathlib import Path
from typing import Any, Protocol

CANNOT_LOAD = (
    "this Python's sqlite3 module cannot load extensions. Use a Python that can, such as Debian's, Homebrew's or "
    "conda-forge's; or rebuild this one with --enable-loadable-sqlite-extensions (for pyenv, put that in "
    "PYTHON_CONFIGURE_OPTS); or, in your own code, give load() an apsw.Connection"
)


class ApswConnection(Protocol):
    """What we need of APSW, under the names that all its versions have."""

    def cursor(self) -> Any:
        ...

    def enableloadextension(self, enable: bool, /) -> None:
        ...

    def loadextension(self, filename: str, /) -> None:
        ...


def loadable_path() -> str:
    """The absolute path of the extension's library."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    return str(Path(__file__).resolve().with_name(f"tiling.{suffix}"))


def load(connection: sqlite3.Connection | ApswConnection) -> None:
    """Adds the extension's functions to a connection, and leaves extension loading off.

    Raises sqlite3.NotSupportedError, with advice, if this Python cannot load extensions.
    """
    enable = getattr(connection, "enable_load_extension", None) or getattr(connection, "enableloadextension", None)
    load_file = getattr(connection, "load_extension", None) or getattr(connection, "loadextension", None)
    if enable is None or load_file is None:
        if isinstance(connection, sqlite3.Connection):
            raise sqlite3.NotSupportedError(CANNOT_LOAD)
        raise TypeError(f"load() needs a sqlite3 or APSW connection, not {type(connection).__name__}")
    enable(True)
    try:
        load_file(loadable_path())
    finally:
        enable(False)
