"""Slow work as a generator that yields often, so that a caller can do it a slice at a time."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def complete(work: Work[Result]) -> Result:
    """Do all of it now."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result
