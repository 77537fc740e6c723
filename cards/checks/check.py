"""`cards.check`: play a game at random, and name what breaks the contract."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cards.checks import Finding, contract
from cards.checks.contract import CARDS_LEAVE
from cards.checks.keys import find_clash
from cards.checks.slips import aim_of, find_slips
from cards.coach.exploration import Key, checked_key
from cards.core import any_game, registry
from cards.core.errors import describe_exception
from cards.core.state import Status
from cards.core.words import count
from cards.more_games.patience.rules import Patience

NEAR = 60  # positions nearest the opening, all tried so as to find the shortest way to a fault


@dataclass(frozen=True)
class Fault:
    """One way in which a game is broken, and how to reproduce it."""

    kind: str
    sentence: str
    deal: int | None
    moves: tuple[Any, ...]  # the shortest way to it that was found
    states: tuple[Any, ...] = ()  # two different states that share a key
    is_anywhere: bool = False  # it is in the rules, and not in one position

    def __str__(self) -> str:
        if self.is_anywhere:
            return f"{self.sentence}."
        where = "From the start" if self.deal is None else f"In deal {self.deal}"
        after = f", after {' '.join(map(str, self.moves))}" if self.moves else ", at once"
        return "\n\n".join([f"{where}{after}: {self.sentence}.", *map(str, self.states)])


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. It is true if nothing is wrong."""

    title: str
    faults: tuple[Fault, ...]
    tried: int  # moves
    remark: str = ""

    @property
    def ok(self) -> bool:
        """Whether no fault was found."""
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        verdict = (
            f"has {count(len(self.faults), 'fault')}."
            if self.faults
            else f"passes: {count(self.tried, 'move')} tried."
        )
        return "\n".join(
            filter(None, [f"{self.title} {verdict}", *map(str, self.faults), self.remark])
        )


def check(game: Any, deals: int = 5, moves: int = 80, *, key: Key | None = None) -> Report:
    """Test a game by playing it at random. The same arguments always give the same report.

    It finds lost or doubled cards, listed moves that are refused, states changed in place, bad
    hashes, chance, a wrong status, exceptions and leaked hidden cards. See docs/own-game.md.

    Args:
        game: A class with `deal(number)`, a game's name, or one position.
        deals: How many deals to play, one random game of each.
        moves: The most moves in each game.
        key: A function of a state, as `solve` takes. If the game has no other fault, look for two
            states that share a key but have different futures.

    Returns:
        A report that is true if nothing is wrong. Each of its `faults` has a `kind`, a
        `sentence`, a `deal` and the shortest `moves` found.

    Raises:
        TypeError: `game` is none of those things.
        ValueError: No game has that name.

    Example:
        >>> cards.check("criss-cross", deals=1, moves=5).ok
        True
    """
    is_position = not isinstance(game, type | str) and hasattr(game, "legal_moves")
    if not is_position and not isinstance(game, str) and not hasattr(game, "deal"):
        raise TypeError("check takes a position, or a class that has deal(number) to give one")
    found: dict[str, Fault] = {}
    title, tried = getattr(game, "__name__", "The game"), 0
    openings: dict[int | None, Any] = {}
    for number in range(1, deals + 1):
        deal = None if is_position else number
        try:
            opening = game if is_position else registry.deal(game, number)
            title = any_game.title_of(opening)
            any_game.require_game(opening)
        except Exception as error:
            if isinstance(game, str):
                raise
            return Report(title, (Fault("start", describe_exception(error), deal, ()),), 0)
        if isinstance(opening, Patience) and (
            slips := [*contract.check_chance(opening)] or [*dict.fromkeys(find_slips(opening))]
        ):
            faults = (Fault(*finding, None, (), is_anywhere=True) for finding in slips)
            return Report(title, tuple(faults), 0)  # every other test would blame something else
        if not is_position and contract.snapshot(registry.deal(game, number)) != contract.snapshot(
            opening
        ):
            found.setdefault("deal", Fault("deal", "dealing it again gives other cards", deal, ()))
        openings[deal] = opening
        for line, findings in _play(opening, number, moves):
            tried += 1
            for kind, sentence in findings:
                if kind not in found or len(line) < len(found[kind].moves):
                    found[kind] = _shortened(opening, Fault(kind, sentence, deal, line))
    if "chance" in found:  # it makes true promises to the solver seem false
        found = {"chance": found["chance"]}
    leaving = found.pop(CARDS_LEAVE, None)
    advice = " If no card should leave, give the game all_cards(), and that will be checked."
    remark = f"Note. {leaving}{advice}" if leaving else ""
    if deals and not found and isinstance(opening, Patience):
        findings, is_won = contract.check_rules(opening)
        for kind, sentence in findings:
            found[kind] = Fault(kind, sentence, None, (), is_anywhere=True)
        seen = "found a win." if is_won else "found no win, so see that this aim is right."
        remark = "" if found else f"The aim: {aim_of(opening)} A short search {seen}"
    report = Report(title, tuple(found.values()), tried, remark)
    return report if key is None or found else _with_key(report, openings, checked_key(key), moves)


def _with_key(report: Report, openings: dict[int | None, Any], key: Key, moves: int) -> Report:
    compared = 0
    for deal, opening in openings.items():
        try:
            clash, pairs = find_clash(opening, key, deal or 0, moves)
        except Exception as error:
            fault = Fault("key", f"trying the key raises {describe_exception(error)}", deal, ())
            return replace(report, faults=(fault,))
        if clash:
            states = clash.one.state, clash.other.state
            return replace(report, faults=(Fault("key", str(clash), deal, clash.one.line, states),))
        compared += pairs
    remark = f"The key held for {count(compared, 'pair')} of states that share one."
    remark = remark if compared else "No two states shared a key, so the key was not tested."
    return replace(report, remark=f"{remark}\n{report.remark}".strip())


def _examine(
    state: Any, others: Sequence[Any], every_move: bool = True, pick: Any = None
) -> list[Finding]:
    try:
        findings = list(contract.check_position(contract.safe_copy(state), every_move))
        findings += [
            finding
            for other in others
            if state == other
            for finding in contract.check_equality(state, other)
        ]
        for move in _moves(state) if every_move else pick:
            findings += contract.check_move(contract.safe_copy(state), move)
    except Exception as error:
        return [("error", f"the game raises {describe_exception(error)}")]
    return findings


def _moves(state: Any) -> list[Any]:
    return list(contract.safe_copy(state).legal_moves()) if state.status == Status.PLAYING else []


def _after(state: Any, move: Any) -> Any:
    try:
        after = any_game.step(contract.safe_copy(state), move)
        hash(after)
    except Exception:
        return None
    return after


def _play(opening: Any, seed: int, length: int) -> Iterator[tuple[tuple[Any, ...], list[Finding]]]:
    """The positions near the opening (in the first deal), and then one random game."""
    near, states = [(opening, tuple[Any, ...]())], [opening]
    for state, line in near if seed == 1 else ():
        yield line, (findings := _examine(state, states))
        for move in _moves(state) if not _is_fatal(findings) else ():
            if len(near) < NEAR and (after := _after(state, move)) is not None:
                near.append((after, (*line, move)))
                states.append(after)
    state, line, draw = opening, tuple[Any, ...](), random.Random(seed)
    for turn in range(length):
        try:
            legal = _moves(state)
        except Exception:
            legal = []
        chosen = [draw.choice(legal)] if legal else []
        yield line, (findings := _examine(state, states, not turn % 10, chosen))
        states.append(state)
        if not chosen or _is_fatal(findings) or (state := _after(state, chosen[0])) is None:
            return
        line += (chosen[0],)


def _is_fatal(findings: list[Finding]) -> bool:
    return any(kind not in (CARDS_LEAVE, "hash", "hidden card") for kind, _ in findings)


def _shortened(opening: Any, fault: Fault) -> Fault:
    """Remove every run of moves that is not needed to reproduce the fault."""
    size = len(fault.moves)
    while size:
        for at in range(len(fault.moves) - size, -1, -size):
            line, state = fault.moves[:at] + fault.moves[at + size :], opening
            for move in line:
                state = _after(state, move) if state is not None and move in _moves(state) else None
            findings = dict(_examine(state, ())) if state is not None else {}
            if fault.kind in findings and len(line) < len(fault.moves):
                fault = Fault(fault.kind, findings[fault.kind], fault.deal, line)
        size //= 2
    return fault
