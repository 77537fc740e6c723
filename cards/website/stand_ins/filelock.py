"""Replaces filelock with a lock that does nothing.

Each tab has its own copy of the files, so nothing else can write to them. static/home.js sends each
change to the other tabs as it is made.
"""

from contextlib import nullcontext


class FileLock(nullcontext[None]):
    def __init__(self, path: object, timeout: float) -> None:
        super().__init__()


SoftFileLock = FileLock
