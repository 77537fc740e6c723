"""A bundle: all of a reader's work as one ZIP file, to keep or to take to another machine."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from cards.core.words import count, listing
from cards.launch.chapters import fingerprint_of, is_unedited
from cards.table.storage.folder import data_folder, locked, write
from cards.table.storage.game_store import kept_games
from cards.table.storage.merging import GAME_FOLDERS, JOINS, add_beside, merge

INDEX, VERSION = "patience-notebooks.json", 2
LARGEST = 100_000_000  # bytes, both packed and unpacked
MOST_FILES = 50_000
LATEST = 2**33 - 1  # the latest modification time, in seconds since 1970
IS_WINDOWS = os.name == "nt"
TOO_LARGE = f"a bundle holds at most {LARGEST // 10**6} MB, in {MOST_FILES:,} files"
KEPT_NAMES = "|".join((*GAME_FOLDERS, *JOINS))
# An entry may not be hidden, lead out of its folder, or look like a drive to Windows.
ENTRY_NAME = re.compile(rf"(files|kept(?=/({KEPT_NAMES})(/|$)))(/[^./\\:\0][^/\\:\0]*)+")


class BundleError(Exception):
    """A bundle cannot be made or read. The message names the cause, and nothing was changed."""


def pack(folder: Path) -> bytes:
    """Zip the data folder and the book's `folder`, except unedited chapters. Raises BundleError."""
    paths = dict[str, Path]()
    for part, root in (("kept", data_folder()), ("files", folder)):
        for name, path in islice(_walk(part, root), MOST_FILES + 1):
            while name in paths:  # two names became the same when they were escaped
                name += "~"
            paths[name] = path
    stats = {name: path.stat() for name, path in paths.items()}
    if len(paths) <= MOST_FILES and sum(stat.st_size for stat in stats.values()) <= LARGEST:
        # The index has the modification times, since ZIP rounds its own to two seconds.
        dates = {name: min(max(stat.st_mtime, 0), LATEST) for name, stat in stats.items()}
        index = json.dumps({"version": VERSION, "dates": dates})
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as bundle:
            bundle.writestr(INDEX, index)
            for name, path in paths.items():
                bundle.write(path, name)
        if max(len(data := file.getvalue()), len(index)) <= LARGEST:  # packing can make it larger
            return data
    largest = max(stats, key=lambda name: stats[name].st_size)
    raise BundleError(f"{TOO_LARGE}, and your largest is {largest.partition('/')[2]}")


def unpack(data: bytes, folder: Path) -> str:
    """Merge a bundle with what is here, and say what was done. Raises BundleError or OSError."""
    files, new = _read(data), dict.fromkeys(("game", "record", "file"), 0)
    renamed, failed = list[str](), list[str]()
    for name in (name.removeprefix("files/") for name in files if name.startswith("files/")):
        if blocked := next((p for p in Path(name).parents if os.path.isfile(folder / p)), None):
            raise BundleError(f"it has a folder {blocked}, and you have a file of that name")
    with locked():
        games_before = set(kept_games())
        # Deepest first, so that of a file and a folder with one name, the file gets the number.
        for entry in sorted(files, key=lambda entry: -entry.count("/")):
            (content, when), (part, _, name) = files[entry], entry.partition("/")
            try:
                if part == "kept":
                    is_new = merge(_legal_name(name), content, when)
                    new["record"] += is_new and not name.startswith("tables/")
                elif place := _add_file(folder / _legal_name(name), content, when):
                    new["file"] += 1
                    renamed += [place.name] * (place.name != Path(name).name)
            except OSError as error:  # report it, and go on with the other files
                failed.append(f"{name} ({error.strerror})")
        new["game"] = len(set(kept_games()) - games_before)
    if not any(new.values()) and not failed:
        return "You have all of that already."
    taken = listing([count(number, kind) for kind, number in new.items() if number]) or "nothing"
    words = f"Taken in: {taken.replace('record', 'progress record')}."
    if renamed:
        words += f" Where names were taken or not allowed, look for {listing(renamed)}."
    if failed:
        words += f" {count(len(failed), 'file')} could not be written: {listing(failed[:5])}."
    return words


def _walk(name: str, path: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
    """Yield the files at or under `path`, each after its name in a bundle. Links are followed."""
    if os.path.isfile(path):
        if ENTRY_NAME.fullmatch(name) and not is_unedited(path):
            yield name, path
    elif os.path.isdir(path) and os.access(path, os.R_OK):  # skip a disk's lost+found
        real = path.resolve()
        if any(outer.is_relative_to(real) for outer in above):  # a link to a parent would loop
            return
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and child.name != "__pycache__":
                # Python spells a byte that is not UTF-8 as a surrogate. Read those as Latin-1.
                text = re.sub("[\udc80-\udcff]", lambda odd: chr(ord(odd[0]) % 256), child.name)
                yield from _walk(name + "/" + _escaped(r"[:\\]", text), child, (*above, real))


def _escaped(pattern: str, name: str) -> str:
    return re.sub(pattern, lambda found: f"%{ord(found[0]):02X}", name)


def _legal_name(name: str) -> str:
    """On Windows, escape forbidden characters, a final dot or space, and the names of devices."""
    if not IS_WINDOWS:
        return name
    name = re.sub(r"(?i)(?<![^/])(con|prn|aux|nul|com\d|lpt\d)(?= *(?:[./]|$))", r"\1_", name)
    return _escaped(r'[<>"|?*\x01-\x1f]|[. ](?![^/])', name)


def _read(data: bytes) -> dict[str, tuple[bytes, float]]:
    """Return each file's contents and time. Reading all first finds damage before any write."""
    try:
        with ZipFile(BytesIO(data)) as bundle:
            # A bundle that was unpacked and zipped again may be inside a folder, and its names may
            # be in another Unicode normal form.
            entries = {_name_of(entry): entry for entry in bundle.infolist()}
            entries = {normalize("NFC", name): entry for name, entry in entries.items()} | entries
            top = min((n for n in entries if Path(n).name == INDEX), key=len).removesuffix(INDEX)
            if max(len(data), entries[top + INDEX].file_size) > LARGEST:
                raise BundleError(TOO_LARGE)
            index = json.loads(bundle.read(entries[top + INDEX]))
            if index["version"] > VERSION:
                raise BundleError("it is from a newer release of the book")
            dates, listed = index["dates"], dict[str, ZipInfo]()
            for name, when in dates.items():
                if not ENTRY_NAME.fullmatch(name) or not 0 <= when <= LATEST:
                    raise BundleError(f"its entry for {name!r} is not one that the book wrote")
                listed[name] = entries.get(top + name) or entries[normalize("NFC", top + name)]
            if len(listed) > MOST_FILES or sum(e.file_size for e in listed.values()) > LARGEST:
                raise BundleError(TOO_LARGE)
            return {name: (bundle.read(entry), dates[name]) for name, entry in listed.items()}
    except (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError,
            RuntimeError) as error:  # fmt: skip
        raise BundleError("it is damaged, or is not a file from Download my work") from error


def _name_of(entry: ZipInfo) -> str:
    """Decode a name. macOS writes UTF-8 without setting the flag, so zipfile reads it as cp437."""
    if not entry.flag_bits & 0x800:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _add_file(path: Path, data: bytes, when: float) -> Path | None:
    """Write a file without losing the reader's own. Return its path, or None if it was there."""
    if is_unedited(path):
        write(path, data, when)
        return path
    if path.suffix == ".ipynb":  # only its text is the reader's work
        return add_beside(path, data, when, lambda data: fingerprint_of(data) or data)
    return add_beside(path, data, when)
