"""A SQLite extension that counts tilings exactly."""

from .loading import load, loadable_path
from .scoring import score
from .tables import create_tables

__all__ = ["create_tables", "load", "loadable_path", "score"]
