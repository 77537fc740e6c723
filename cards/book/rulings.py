"""A game's rulings: both readings on the board, and the odds under each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cards.book import partings
from cards.book.figures import TableCell, TextTable
from cards.book.late_output import LateOutput, is_watched
from cards.book.rules import PLAYER_FOLLOWS, share, surveys
from cards.coach.budget import Incremental, run_to_end
from cards.coach.players import Player
from cards.coach.readings import (
    TRIES,
    PartingSearch,
    other_reading,
    rulings_of,
)
from cards.coach.results import Comparison, Survey, compare
from cards.coach.survey import deal_numbers, survey, survey_in_steps
from cards.core import registry
from cards.core.errors import check_choice, quote
from cards.core.state import State
from cards.core.words import listing
from cards.lessons.games import lessons_of
from cards.lessons.steps import Page
from cards.more_games.titles import is_main_game

PICTURE_ONLY = "This is only a picture: our table does not play that way."

Surveyor = Callable[[Any, Mapping[str, Any]], Incremental[Survey]]  # takes a game and its options


def ruling_pages(
    game: str | registry.Dealable,
    versions: Mapping[str, Iterable[Page]] | None = None,
    tries: int = TRIES,
) -> list[Page]:
    """Make a page for each of a game's rulings, to give to `cards.walkthrough`.

    A page has the ruling's `rule`. If the ruling has an `other` reading, the page shows a position
    from play at which the two part, with the question to ask about it; or says how far it looked.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        versions: Your own pages to show instead, ours first, by the id of a ruling's page. That is
            the rule's id, followed for its later rulings by "-2" and so on.
        tries: How many moves to try under both readings, for each ruling.

    Raises:
        ValueError: There is no such game, page or other reading.

    Example:
        >>> [page.rule for page in cards.book.ruling_pages("cisco")]
        ['spaces', 'round-deal']
    """
    opening, pages = registry.deal(game, 1), []
    chosen = {**_chapters_versions(opening), **(versions or {})}
    for rule, ruling in rulings_of(game):
        nth = rule.rulings.index(ruling) + 1
        key = f"{rule.id}-{nth}" if nth > 1 else rule.id
        text, shown = f"{ruling.gap}\n\n*Our ruling.* {ruling}", tuple(chosen.pop(key, ()))
        if not shown and ruling.other is not None:
            search = PartingSearch(opening, ruling, tries)
            if parting := search.parting:
                question = partings.question(parting)
                text += f"\n\n*To settle it, ask:* “{question}” {partings.where(parting)}"
                shown = partings.versions(parting)
            else:
                text += f"\n\n{partings.not_found(search)}"
        position, bookmark = shown[0].position if shown else opening, f"{opening.name}-rulings"
        pages.append(
            Page(
                rule.title, text, position, rule=rule.id, versions=shown, bookmark=bookmark, id=key
            )
        )
    for key in chosen:
        known = listing(page.id for page in pages) or "none"
        raise ValueError(f"no ruling's page has the id {quote(key)}; the ids are {known}")
    return pages


def _chapters_versions(opening: State) -> dict[str, Iterable[Page]]:
    """The positions that our own chapters have chosen, with the stored odds."""
    if not is_main_game(opening):
        return {}
    chosen: dict[str, Iterable[Page]] = {}
    for key, (ours, other) in lessons_of(opening.name, "rulings")[1].READINGS.items():
        if options := other.state.options:
            other = replace(other, text=f"{other.text}\n\n{_stored_odds(opening.name, options)}")
        chosen[key] = ours, other if options else replace(other, closed=PICTURE_ONLY)
    return chosen


def _stored_odds(game: str, options: Mapping[str, object]) -> str:
    player, theirs = next(iter(surveys(game, options).items()))
    ours = surveys(game, {})[player]
    return (
        f"*The odds.* A player who follows {PLAYER_FOLLOWS[player]} won {theirs.rate:.1%} of "
        f"{compare(theirs, ours).played} deals this way, and {ours.rate:.1%} our way: "
        f"{_lead(theirs, ours)}"
    )


def _lead(theirs: Survey, ours: Survey) -> str:
    found = compare(theirs, ours)
    assert isinstance(found, Comparison)
    low, high = found.interval
    return (
        f"{100 * found.difference:+.1f} points (95% interval {100 * low:+.1f} to "
        f"{100 * high:+.1f}).{' That could be chance.' if low <= 0 <= high else ''}"
    )


def ruling_odds(
    game: str | registry.Dealable,
    player: Player | str = "greedy",
    deals: Iterable[int] = range(1, 201),
    *,
    rule: str | None = None,
    background: bool = False,
    **keywords: Any,
) -> TextTable | None:
    """Play the same deals under our rulings and under each `other` reading, and show a table.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        player: As for `cards.survey`. A weak player may make no use of what a reading allows.
        deals: The deal numbers to play.
        rule: A rule's id, to measure only the rulings on it.
        background: In a notebook, return None at once, and fill in the cell's output later. The
            deals are then played on one core, between clicks, so that the boards still answer.
        **keywords: `progress` and `jobs`, as for `cards.survey`.

    Raises:
        ValueError: No ruling has another reading, or an argument is not valid.

    Example:
        >>> print(cards.book.ruling_odds("criss-cross", deals=[1, 2], progress=False, jobs=1))
        Our ruling | Deals | Won by the greedy player, our way (95% interval) | ...
    """
    opening, numbers = registry.deal(game, 1), deal_numbers(deals)
    ruled = [pair for pair in rulings_of(game) if pair[1].other is not None]
    if not ruled:
        raise ValueError(f"no ruling of {opening.title} has other=, so there is nothing to measure")
    if rule is not None:
        check_choice("rule", rule, dict.fromkeys(each.id for each, _ in ruled))
    # All are looked up first, so that a wrong name does not waste a long survey.
    others = [(a, b, *other_reading(opening, b)) for a, b in ruled if rule in (None, a.id)]

    def measure(play: Surveyor) -> Incremental[TextTable]:
        ours, rows = (yield from play(game, {})), list[list[str | TableCell]]()
        for each, ruling, other, options in () if ours.interrupted else others:
            theirs = yield from play(other, options)
            if theirs.interrupted:
                break
            figures = str(ours.played), share(ours), share(theirs), _lead(theirs, ours)
            rows.append([TableCell(ruling.decision, f"{each.title}."), *figures])
        if len(rows) < len(others):
            rows.append(["Interrupted before the rest were measured.", "", "", "", ""])
        who = f"the {ours.player} player" + (", who sees hidden cards" if ours.peeks else "")
        heading = f"Won by {who}, our way (95% interval)", "The other way", "The other way's lead"
        return TextTable(["Our ruling", "Deals", *heading], rows)

    def at_once(game: Any, options: Mapping[str, Any]) -> Incremental[Survey]:
        yield
        return survey(game, player, numbers, **keywords, **options)

    if not (background and is_watched()):
        return run_to_end(measure(at_once))
    output = LateOutput()

    def in_slices(game: Any, options: Mapping[str, Any]) -> Incremental[Survey]:
        first = registry.deal(game, 0, **options)
        progress = partial(output.show_progress, first.full_title)
        return survey_in_steps(first, player, numbers, progress, lambda: False)

    output.start(measure(in_slices))
    return None
