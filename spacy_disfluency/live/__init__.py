"""Clean speech as it arrives.

The model rereads a short window at each word (`stream`). `patience` says how much of it is settled, and
`lateness` keeps the cuts away from what is already final.
"""

from .stream import LiveCleaner, Update

__all__ = ["LiveCleaner", "Update"]
