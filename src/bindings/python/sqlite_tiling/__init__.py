"""A SQLite extension that counts tilings exactly."""

from .loading import load, loadable_path
from .scoring import score

__all__ = ["load", "loadable_path", "score"]
