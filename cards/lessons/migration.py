"""Finding the progress that releases 0.1 to 0.3 stored under the wording of steps.

Those releases knew a step by its title, and named a walk-through's folder with a checksum of all
its words. This is the only module that knows that. A `Bookmark` applies the migration as it reads,
and stores ids at the reader's next move. It is not a pass over the data folder, because opening a
walk-through must write nothing, and because old files can arrive at any time in a bundle.
"""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from cards.environment import SEEDS
from cards.lessons.puzzles import Puzzle
from cards.lessons.steps import LessonStep, numbered, step_keys
from cards.table.storage.folder import digest


class Migration(NamedTuple):
    """Where earlier releases stored one walk-through's progress, and under what names."""

    folders: list[str]
    keys: dict[str, str]  # from a step's old name to its present key


def migration_for(name: str, steps: Sequence[LessonStep]) -> Migration:
    """Return the migration for the walk-through whose bookmark is now called `name`.

    The book's steps may have been reworded, so their old titles come from a table. The old names
    of any other steps are worked out from their present wording, so a teacher may add ids to them.
    """
    titles, texts = zip(*map(_old_wording, steps), strict=True)
    lines = (
        f"{title} {text} {step.state}"
        for title, text, step in zip(titles, texts, steps, strict=True)
    )
    folders = [digest(f"{len(steps)} steps: " + "\n".join(lines))]
    released = _released_steps().get(name, {})
    if "folder" in released:
        folders.append(released["folder"])
    keys = step_keys(steps)
    renamed = dict(zip(numbered(titles), keys, strict=True)) | released.get("ids", {})
    return Migration(folders, {old: new for old, new in renamed.items() if old not in keys})


def _old_wording(step: LessonStep) -> tuple[str, str]:
    """Return the title and text by which earlier releases knew a step."""
    if isinstance(step, Puzzle):
        return step.first_theme.capitalize(), step.task
    return step.title, step.text


@cache
def _released_steps() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "released_steps.toml").read_text(encoding="utf-8"))
