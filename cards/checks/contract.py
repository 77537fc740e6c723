"""What a game must do. check.py chooses the positions and moves to test."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cards.checks import Finding
from cards.coach.games.numbering import check_pruning
from cards.coach.solver import solve
from cards.core import any_game
from cards.core.card import Card
from cards.core.errors import IllegalMove, ParseError, describe_exception
from cards.core.move import Move
from cards.core.registry import parse
from cards.core.state import State, Status
from cards.core.text.positions import CARD, read_card
from cards.core.words import count, listing
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import make_pile
from cards.more_games.patience.inspection import Reference, references
from cards.more_games.patience.rules import (
    Patience,
    counts_of,
    definition_of,
    piles_of,
    rules_about,
    unlisted_subclass,
    with_piles,
)
from cards.table.layouts import lay_out
from cards.table.view import speech
from cards.table.view.layout import Stack

CARDS_LEAVE = "cards leave"  # a note, not a fault: a plain game need not keep its discards


def snapshot(value: Any, depth: int = 0) -> Any:
    """A snapshot of a value as nested tuples, for comparing without the value's own `==`."""
    if isinstance(value, State):
        return str(value)
    if isinstance(value, str | int | float | None) or callable(value) or depth > 8:
        return value
    if isinstance(value, Mapping):
        value = sorted(value.items(), key=repr)
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    elif not hasattr(value, "__iter__") or (hasattr(value, "__dict__") and vars(value)):
        names = getattr(value, "__dataclass_fields__", None) or getattr(value, "__dict__", None)
        value = [getattr(value, name) for name in names or getattr(value, "__slots__", ())]
    return tuple(snapshot(item, depth + 1) for item in value)


def _cards(state: Any) -> Counter[Card]:
    def walk(value: Any) -> Iterator[Card]:
        if isinstance(value, tuple):
            yield from (card for item in value for card in walk(item))
        elif isinstance(value, str) and re.fullmatch(CARD, value):
            yield read_card(value)

    return Counter(
        walk(snapshot(list(state.all_cards()) if hasattr(state, "all_cards") else state))
    )


def safe_copy(state: Any) -> Any:
    """A copy to try things on, in case the game changes its states in place."""
    return state if isinstance(state, State) else copy.deepcopy(state)


def check_position(state: Any, thorough: bool) -> Iterator[Finding]:
    before = snapshot(state)
    moves = list(state.legal_moves())
    if snapshot(state) != before:
        yield "changed in place", "legal_moves() changes the state that it is asked about"
    if state.status not in list(Status):
        yield "status", f"the status is {state.status!r}, not 'playing', 'won' or 'lost'"
    elif state.status == Status.PLAYING and not moves:
        yield "status", "the status is 'playing', but no move is legal"
    if isinstance(state, State):
        yield from _check_hidden_cards(state, thorough)
    if isinstance(state, Patience):
        yield from check_pruning(state)


def check_move(state: Any, move: Any) -> Iterator[Finding]:
    before, held, twin = snapshot(state), _cards(state), safe_copy(state)
    try:
        after = any_game.step(state, move)
    except (IllegalMove, ParseError, ValueError, AssertionError, LookupError) as error:
        yield (
            "refused",
            f"{move} is listed as legal, but step refuses it with {describe_exception(error)}",
        )
        return
    if snapshot(state) != before:
        yield "changed in place", f"{move} changes the old state, where it should make a new one"
        return
    if extra := _cards(after) - held:
        yield "card doubled", f"{move} makes an extra {listing(extra.elements())}"
    if (lost := held - _cards(after)) and hasattr(state, "all_cards"):
        yield "card lost", f"{move} loses {listing(list(lost.elements())[:8])}"
    elif lost:
        yield CARDS_LEAVE, f"{move} takes {listing(list(lost.elements())[:8])} out of the state"
    again = any_game.step(twin, move)
    if snapshot(again) != snapshot(after):
        yield "chance", f"{move} gives another result when it is made again from the same state"
    else:
        yield from check_equality(after, again)


def check_equality(one: Any, other: Any) -> Iterator[Finding]:
    if one == other and hash(one) != hash(other):
        yield "hash", "two states are equal but hash apart, so a search would take them for two"
    elif one != other and snapshot(one) == snapshot(other):
        yield "hash", "two states hold just the same but are not equal, so a search could circle"


def _spoken(state: State) -> str:
    return speech.describe(lay_out(state))


def _face_down(stack: Stack) -> list[Card]:
    return [stack.cards[at] for at in range(stack.hidden) if at not in stack.shown]


def _check_hidden_cards(state: State, thorough: bool) -> Iterator[Finding]:
    seen = state.visible()
    for stack in lay_out(seen).stacks.values() if thorough else ():
        if shown := [card for card in _face_down(stack) if card.rank]:
            yield "hidden card", f"visible() shows {shown[0].label}, face down in {stack.title}"
            return
    if thorough and type(parse(str(state))) is type(state) and parse(str(state)) != state:
        yield "text", "the position does not read back from its own text form"
    for seed in range(8 if thorough else 3) if seen.has_unknown else ():
        twin = state.sample(seed)
        if odd := set(twin.legal_moves()) ^ set(state.legal_moves()):
            move = min(odd, key=str)
            yield (
                "hidden card",
                f"whether {move} is legal depends on a face-down card, and so shows it",
            )
        elif twin.status != state.status or (
            thorough and not seed and _spoken(twin) != _spoken(state)
        ):
            yield "hidden card", "what the table says depends on a face-down card, and so shows it"


# The extra checks of a Patience: a search of it raises nothing, and each of its rules is used.

SEARCHES, SEARCH_NODES = 2, 400
DEALS = 10  # searched for a move that uses each rule
MOVES, MADE_UP = 150, 60  # for each deal: random moves, and made-up positions


def check_chance(opening: Patience) -> Iterator[Finding]:
    """Read the rules' code, since play cannot find a generator that is seeded from the position."""
    game = type(opening)
    for rule in definition_of(opening).rules:
        if any(map(_is_chance, references([rule.function], game))):
            yield (
                "chance",
                f"{rule.name!r} uses chance. Shuffle with self.shuffled(cards), which saves can "
                "repeat and players cannot foresee",
            )


def _is_chance(used: Reference) -> bool:
    value = getattr(used.value, "__self__", used.value)  # random.shuffle is a method of a Random
    module = used.name if used.kind == "import" else getattr(value, "__name__", "")
    is_generator = isinstance(value, Random) or value is Random
    return is_generator or module in ("random", "secrets", "numpy.random")


def check_rules(opening: Patience) -> tuple[list[Finding], bool]:
    """The faults, and whether a win was seen."""
    try:
        # Random play seldom empties a pile, as a search does.
        deals = map(type(opening).deal, range(1, SEARCHES + 1))
        verdicts = [solve(deal, nodes=SEARCH_NODES).verdict for deal in deals]
        return [*_check_unused_rules(opening)], "winnable" in verdicts
    except Exception as error:
        return [("error", f"Late in a game, it raises {describe_exception(error)}")], False


def _check_unused_rules(opening: Patience) -> Iterator[Finding]:
    idle = _unused_rules(type(opening))
    tests = [rule for rule in definition_of(opening).rules if rule.kind in ("carry", "match")]

    def is_unused_alone(rule: DeclaredRule) -> bool:
        others = {other.name: None for other in tests if other is not rule}
        return rule not in tests or rule in _unused_rules(unlisted_subclass(type(opening), others))

    if idle:
        culprits = [*filter(is_unused_alone, idle)]
        names = listing(repr(rule.name) for rule in culprits or idle)
        tried = f"in {count(DEALS, 'game')} and {DEALS * MADE_UP} made-up positions"
        advice = (
            "See that each path returns, and that ranks are numbers: a King's is 13"
            if culprits
            else "A move must satisfy all the rules for its piles, so put choices in one rule"
        )
        yield "idle rule", f"{names} never allowed a move, {tried}. {advice}"


def _unused_rules(game: type[Patience]) -> list[DeclaredRule]:
    kinds = ("carry", "match", "action")
    idle = [rule for rule in definition_of(game.deal(1)).rules if rule.kind in kinds]
    for state in _positions(game):
        for move in _legal_moves(state):
            used = rules_about(state, move)
            idle = [rule for rule in idle if rule not in used]
        if not idle:
            break
    return idle


def _positions(game: type[Patience]) -> Iterator[Patience]:
    """Random play seldom comes to an ending or a long run, so some positions are made up."""
    for number in range(1, DEALS + 1):
        state, rng = game.deal(number), Random(number)
        yield from (_made_up_position(state, rng) for _ in range(MADE_UP))
        for _ in range(MOVES):
            yield state
            if not (moves := _legal_moves(state)):
                break
            state = state.after(rng.choice(moves))


def _made_up_position(opening: Patience, rng: Random) -> Patience:
    pack = sorted(dict.fromkeys(opening.all_cards()), key=lambda card: (card.suit, card.rank))
    ranks, piles = len({card.rank for card in pack}), []
    for at in definition_of(opening).groups.values():
        fullness = rng.choice([0, 0.5, 1, 1])
        for pile in piles_of(opening)[at]:
            run = pack[(start := rng.randrange(0, len(pack), ranks)) : start + ranks]
            kinds: Sequence[Sequence[Card]] = [
                pile, rng.sample(pack, min(len(pile) or 1, len(pack))), run, run[::-1],
                run[: rng.randrange(ranks)],
            ]  # fmt: skip
            piles.append(make_pile(pile.slot, rng.choice(kinds) if rng.random() < fullness else ()))
    # Goal piles stay as dealt, so that a rule which can never start one is found out.
    piles = [
        old if old.slot.is_goal else new for old, new in zip(piles_of(opening), piles, strict=True)
    ]
    counts = {name: rng.choice([0, 1, n, n + 1, n + 2]) for name, n in counts_of(opening).items()}
    return with_piles(opening, piles).but(**counts)


def _legal_moves(state: Patience) -> list[Move]:
    with suppress(Exception):  # a rule may fail on a made-up position that play cannot reach
        return state.legal_moves()
    return []
