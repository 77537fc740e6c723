"""The extra checks of a Patience: that searching it raises nothing, and that each rule is used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from cards.checks import Finding
from cards.coach.hints import make_plan
from cards.core.card import Card
from cards.core.errors import describe_exception
from cards.core.move import Carry, Discard, Move
from cards.core.words import count, listing
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import make_pile
from cards.more_games.patience.rules import (
    Patience,
    counts_of,
    definition_of,
    piles_of,
    unlisted_subclass,
    with_piles,
)

SEARCHES = 2
DEALS = 10  # searched for a move that uses each rule
MOVES, MADE_UP = 150, 60  # for each deal: random moves, and made-up positions


def check_rules(opening: Patience) -> Iterator[Finding]:
    try:
        for number in range(1, SEARCHES + 1):  # random play seldom empties a pile, as a search does
            make_plan(type(opening).deal(number), share=0.2)
        yield from _check_unused_rules(opening)
    except Exception as error:
        yield "error", f"Late in a game, it raises {describe_exception(error)}"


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
        for move in _moves(state):
            used = _rules_of(state, move)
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
            if not (moves := _moves(state)):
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
            piles.append(make_pile(pile.site, rng.choice(kinds) if rng.random() < fullness else ()))
    # Goal piles stay as dealt, so that a rule which can never start one is found out.
    piles = [
        old if old.site.is_goal else new for old, new in zip(piles_of(opening), piles, strict=True)
    ]
    counts = {name: rng.choice([0, 1, n, n + 1, n + 2]) for name, n in counts_of(opening).items()}
    return with_piles(opening, piles).but(**counts)


def _moves(state: Patience) -> list[Move]:
    with suppress(Exception):  # a rule may fail on a made-up position that play cannot reach
        return state.legal_moves()
    return []


def _rules_of(state: Patience, move: Move) -> Sequence[DeclaredRule]:
    definition = definition_of(state)
    if isinstance(move, Carry):
        return definition.routes[state.at(move.source).site][state.at(move.target).site].rules
    if isinstance(move, Discard):
        return definition.about(state.chosen(move))
    return [definition.actions[str(move)]]
