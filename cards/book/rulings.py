"""A game's rulings: both readings on the board, the question that would settle each, the odds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cards.book.figures import TableCell, TextTable
from cards.book.rules import PLAYER_FOLLOWS, share, surveys
from cards.coach.games import advice_for
from cards.coach.players import Player
from cards.coach.readings import (
    TRIES,
    Differs,
    Parting,
    PartingSearch,
    cards_by_place,
    other_reading,
)
from cards.coach.results import Comparison, Survey, compare
from cards.coach.survey import deal_numbers, survey
from cards.core import registry
from cards.core.errors import ParseError, check_choice, quote
from cards.core.move import Carry, Discard, Move, Place
from cards.core.rule import Rule, Ruling
from cards.core.state import State, Status
from cards.core.words import count, listing
from cards.lessons.games import lessons_of
from cards.lessons.steps import Page
from cards.more_games.patience.rules import Patience, definition_of
from cards.more_games.patience.text import pile_name
from cards.more_games.titles import is_main_game

PICTURE_ONLY = "This is only a picture: our table does not play that way."
MOST_RINGS = 4


def _rulings(game: str | registry.Dealable) -> Iterator[tuple[Rule, Ruling]]:
    return ((rule, ruling) for rule in registry.rules(game) for ruling in rule.rulings)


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
    for rule, ruling in _rulings(game):
        nth = rule.rulings.index(ruling) + 1
        key = f"{rule.id}-{nth}" if nth > 1 else rule.id
        text, shown = f"{ruling.gap}\n\n*Our ruling.* {ruling}", tuple(chosen.pop(key, ()))
        if not shown and ruling.other is not None:
            search = PartingSearch(opening, ruling, tries)
            if parting := search.parting:
                text += f"\n\n*To settle it, ask:* “{_question(parting)}” {_where(parting)}"
                shown = _versions(parting)
            else:
                text += f"\n\n{_not_found(search)}"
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


def questions(game: str | registry.Dealable, tries: int = TRIES) -> TextTable:
    """Show a table of what to ask whoever taught you a game: one row for each ruling.

    For a ruling with an `other` reading, the question is about a position at which the two part.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        tries: How many moves to try under both readings, for each ruling.

    Raises:
        ValueError: There is no such game or other reading.

    Example:
        >>> print(cards.book.questions("criss-cross"))
        What is unclear | What to show | What to ask | Our ruling's answer
        ...
    """
    opening, rows = registry.deal(game, 1), list[list[str | TableCell]]()
    for rule, ruling in _rulings(game):
        asked = ["", "How do you play it?", ruling.decision]
        if ruling.other is not None:
            search = PartingSearch(opening, ruling, tries)
            if parting := search.parting:
                line = " ".join(map(str, parting.line))
                where = _where(parting) + (f" The moves: {line}" if line else "")
                asked = [where, _question(parting), _answer(parting, parting.ours, parting.other)]
            else:
                asked[0] = _not_found(search)
        rows.append([TableCell(ruling.gap, f"{rule.title}."), *asked])
    heading = ["What is unclear", "What to show", "What to ask", "Our ruling's answer"]
    return TextTable(heading if rows else ["No rulings are recorded yet."], rows)


def ruling_odds(
    game: str | registry.Dealable,
    player: Player | str = "greedy",
    deals: Iterable[int] = range(1, 201),
    *,
    rule: str | None = None,
    **keywords: Any,
) -> TextTable:
    """Play the same deals under our rulings and under each `other` reading, and show a table.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        player: As for `cards.survey`. A weak player may make no use of what a reading allows.
        deals: The deal numbers to play.
        rule: A rule's id, to measure only the rulings on it.
        **keywords: `progress` and `jobs`, as for `cards.survey`.

    Raises:
        ValueError: No ruling has another reading, or an argument is not valid.

    Example:
        >>> print(cards.book.ruling_odds("criss-cross", deals=[1, 2], progress=False, jobs=1))
        Our ruling | Deals | Won by the greedy player, our way (95% interval) | ...
    """
    opening, numbers = registry.deal(game, 1), deal_numbers(deals)
    ruled = [pair for pair in _rulings(game) if pair[1].other is not None]
    if not ruled:
        raise ValueError(f"no ruling of {opening.title} has other=, so there is nothing to measure")
    if rule is not None:
        check_choice("rule", rule, dict.fromkeys(each.id for each, _ in ruled))
    # All are looked up first, so that a wrong name does not waste a long survey.
    others = [(a, b, *other_reading(opening, b)) for a, b in ruled if rule in (None, a.id)]
    ours, rows = survey(game, player, numbers, **keywords), list[list[str | TableCell]]()
    for each, ruling, other, options in () if ours.interrupted else others:
        theirs = survey(other, player, numbers, **keywords, **options)
        if theirs.interrupted:
            break
        figures = str(ours.played), share(ours), share(theirs), _lead(theirs, ours)
        rows.append([TableCell(ruling.decision, f"{each.title}."), *figures])
    if len(rows) < len(others):
        rows.append(["Interrupted before the rest were measured.", "", "", "", ""])
    who = f"the {ours.player} player" + (", who sees hidden cards" if ours.peeks else "")
    heading = f"Won by {who}, our way (95% interval)", "The other way", "The other way's lead"
    return TextTable(["Our ruling", "Deals", *heading], rows)


# A parting in words, and on the board.


def _not_found(search: PartingSearch) -> str:
    return (
        f"The two readings agreed in all {count(search.positions, 'position')} tried, from "
        f"{count(search.deals, 'deal')}, of which {search.wins or 'none'} ended in a win. "
        "They may still part elsewhere."
    )


def _where(parting: Parting) -> str:
    when = f"after {count(len(parting.line), 'move')}" if parting.line else "as it is dealt"
    return f"This is deal {parting.ours.number}, {when}."


def _move_in_words(parting: Parting) -> str:
    assert parting.move
    state = parting.ours if parting.move in parting.ours.legal_moves() else parting.other
    words = advice_for(state).as_command(state.visible(), parting.move)
    return words[:1].lower() + words[1:]


def _question(parting: Parting) -> str:
    """It does not hint at either answer, since people tend to agree with a leading question."""
    match parting.differs:
        case Differs.DEAL:
            return "Will you deal a game while I watch?"
        case Differs.WIN:
            return "If the cards lie like this, is the game won or not?"
        case Differs.MOVES:
            return f"If the cards lie like this, may I {_move_in_words(parting)}, or not?"
    return f"If I {_move_in_words(parting)} here, how do the cards lie afterwards?"


def _answer(parting: Parting, state: State, rival: State) -> str:
    """The answer to the question, under the reading that `state` follows."""
    if parting.differs == Differs.WIN:
        return "The game is won." if state.status == Status.WON else "The game is not won."
    if parting.differs == Differs.MOVES:
        if parting.move in state.legal_moves():
            return f"You may {_move_in_words(parting)}."
        ending = " No move is left, so the game is lost." if state.status == Status.LOST else ""
        return f"You may not {_move_in_words(parting)}.{ending}"
    state, rival = _result(parting, state), _result(parting, rival)
    places = _differing_places(state, rival)
    if not places:
        return "The cards lie as on the board."
    held = "; ".join(_contents(state, place) for place in places[:2])
    more = f" The readings differ in {count(len(places), 'pile')}." if places[2:] else ""
    return f"{held[:1].upper()}{held[1:]}.{more}"


def _result(parting: Parting, state: State) -> State:
    return state.step(parting.move) if parting.move else state


def _differing_places(state: State, rival: State) -> list[Place]:
    """Only a `Patience` names its piles alike in moves, in words and on the board."""
    if not isinstance(state, Patience):
        return []
    own, others = cards_by_place(state), cards_by_place(rival)
    return [
        slot.place
        for slot in definition_of(state).slots
        if own.get(slot.place) != others.get(slot.place)
    ]


def _contents(state: Any, place: Place) -> str:
    pile = state.visible().at(place)
    known, hidden = [card for card in pile if card.rank], pile.count("??")
    parts = [count(hidden, "face-down card")] if hidden else []
    parts += known if len(known) < 7 else [f"{len(known)} cards, ending with {known[-1].label}"]
    return f"{pile_name(pile)} " + (f"holds {listing(parts)}" if pile else "is empty")


def _versions(parting: Parting) -> tuple[Page, ...]:
    ours, other, move = parting.ours, parting.other, parting.move
    pages = []
    if parting.differs == Differs.RESULT:
        text = f"Both readings let you {_move_in_words(parting)}."
        pages.append(Page("Before", text, ours, shows=str(move)))
    for title, state, rival in (("Our reading", ours, other), ("The other", other, ours)):
        text = _answer(parting, state, rival)
        if parting.differs != Differs.MOVES:
            after = _result(parting, state)
            places = _differing_places(after, _result(parting, rival))[:MOST_RINGS]
            pages.append(Page(title, text, after, marks=tuple(map(str, places))))
        elif move in state.legal_moves():
            pages.append(Page(title, text, state, shows=str(move)))
        else:
            pages.append(Page(title, text, state, refused=_written(state, move), marks=_ends(move)))
    return tuple(pages)


def _written(state: State, move: Any) -> str:
    """A move's notation, or "" if this reading has no such pile or action at all."""
    with suppress(ParseError):
        return str(state.read_move(str(move)))
    return ""


def _ends(move: Move | None) -> tuple[str, ...]:
    if isinstance(move, Carry):
        return str(move.source), str(move.target)
    return move.cells if isinstance(move, Discard) else ()
