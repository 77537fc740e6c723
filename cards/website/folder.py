"""The folder that a site goes in. A teacher may keep more there, such as `.git` and `CNAME`."""

from __future__ import annotations

import glob
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cards.website.tools import BuildError

MARK = "patience-site.txt"
HEADING = "Built by `cards site`. The next build replaces these files, and no others:"


def check(target: Path, sources: Iterable[Path]) -> None:
    if target.is_file() or (any(target.glob("[!.]*")) and not (target / MARK).exists()):
        raise BuildError(f"{target} holds other files, and is not a site: choose a new folder")
    for source in sources:
        if source.resolve().is_relative_to(target.resolve()):
            raise BuildError(f"{source} is in {target}, so it would be published, answers and all")
    found = glob.glob("**/*.ipynb", root_dir=target, recursive=True, include_hidden=True)
    if strays := sorted({Path(name).as_posix() for name in found} - _listed(target)):
        raise BuildError(
            f"{target / strays[0]} is not from a build, but would be published: move it out"
        )


def put(site: Path, target: Path) -> list[str]:
    """Gives the notebooks that the old site had, and this one has not."""
    new, old = _files(site), _files(target) & _listed(target)
    if taken := sorted(new & _files(target) - old):
        raise BuildError(
            f"{target / taken[0]} is not from an earlier build, so it will not be replaced"
        )
    target.mkdir(parents=True, exist_ok=True)
    _list(target, old | new)  # so that a build which is cut off leaves a folder known as ours
    shutil.copytree(site, target, dirs_exist_ok=True)
    for name in old - new:
        (target / name).unlink()
        with suppress(OSError):  # as far up as they are empty
            for parent in Path(name).parents[:-1]:
                (target / parent).rmdir()
    _list(target, new)
    return sorted(name.removeprefix("files/") for name in old - new if name.startswith("files/"))


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _listed(target: Path) -> set[str]:
    mark = target / MARK
    return set(mark.read_text("utf-8").splitlines()[1:]) if mark.exists() else set()


def _list(target: Path, names: set[str]) -> None:
    (target / MARK).write_text("\n".join([HEADING, *sorted(names), ""]), "utf-8")
