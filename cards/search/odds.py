"""Surveys too large to run in a notebook cell, stored with the commands that made them."""

from __future__ import annotations

import json
from dataclasses import asdict, replace

from cards.core.bundled import SEEDS
from cards.core.files import write_whole
from cards.search.survey import Survey

FOLDER = SEEDS / "odds"


def stored_surveys() -> list[Survey]:
    """One survey for each game and player that has been measured."""
    records = (json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json")))
    return [Survey(**record | {"span": tuple(record["span"])}) for record in records]


def store(result: Survey, command: str) -> None:
    """Keep a finished survey, in place of any earlier one of that game and player."""
    if result.interrupted or not result.span:
        raise ValueError("only a finished survey of an unbroken range of deals is stored")
    text = json.dumps(asdict(replace(result, command=command)), indent=1)
    write_whole(FOLDER / f"{result.game}.{result.player}.json", text + "\n")
