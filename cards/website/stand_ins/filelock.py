"""Takes the place of filelock. Each tab has its own copy of the files, so there is no one to wait
for: static/home.js passes each change on to the other tabs as it is made."""

from contextlib import nullcontext


class FileLock(nullcontext[None]):
    def __init__(self, path: object, timeout: float) -> None:
        super().__init__()


BaseFileLock = SoftFileLock = FileLock
