"""Lists a position's carries quickly, by remembering what the rules said of each pair of cards.

Most rules read only the cards that move and the card that they go on. To find out, a rule is
shown a proxy for everything else, which raises when it is read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, groupby
from typing import Any, NoReturn

from cards.core.card import Card, Cards
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import (
    CarryQuery,
    Definition,
    PileOfCards,
    Route,
    carry_query,
)
from cards.more_games.patience.inspection import Reference, references

REFUSED, ALLOWED, ASK_AGAIN = range(3)
MAX_PACKETS = 2_000  # remembered for each route


class PileWasRead(Exception):
    pass


@Sequence.register  # otherwise a `match` statement would skip it without reading it
class PileProxy:
    """Stands in for a pile. A read is also logged in `reads`, as the rule may catch the error."""

    def __init__(self, place: int, reads: list[int]) -> None:
        self.log_read = partial(reads.append, place)

    def __getattribute__(self, *_: object) -> NoReturn:
        object.__getattribute__(self, "log_read")()
        raise PileWasRead

    __len__ = __iter__ = __getitem__ = __add__ = __radd__ = __mul__ = __rmul__ = __getattribute__
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = __getattribute__


class _Answers(dict[Card | None, int]):
    """What a route's rules say of one packet, by the card that it would go on."""

    def __init__(self, route: Route, query: CarryQuery) -> None:
        self._route, self._query = route, query

    def __missing__(self, onto: Card | None) -> int:
        reads: list[int] = []
        source, target, state = (PileProxy(0, reads) for _ in range(3))
        fields: dict[str, Any] = {"source": source, "target": target, "onto": onto}
        query, answer = self._query._replace(**fields), ALLOWED
        for rule in self._route.rules:
            reads.clear()
            try:
                allows = bool(rule.function(state, query))
            except Exception:  # if it is the author's mistake, asking again will raise it
                reads.append(0)
            if reads:
                answer = ASK_AGAIN
            elif not allows:
                answer = REFUSED
                break
        self[onto] = answer
        return answer


class CarryTable:
    """One class's remembered answers."""

    def __init__(self, definition: Definition) -> None:
        packets: dict[Route, dict[Cards, _Answers]] = {}
        self._blocks = []  # for each source: a route, its answers, and the group that it leads to
        for source, routes in definition.routes.items():
            blocks = []
            for name, ends in groupby(routes, lambda end: end.group.name):
                route = routes[next(ends)]
                blocks.append((route, packets.setdefault(route, {}), definition.groups[name]))
            self._blocks.append((source.index, blocks))
        self._packets = [*packets.values()]
        self._functions = [rule.function for rule in definition.rules if rule.kind == "carry"]
        self._globals = _globals_read_by(self._functions)

    def candidates(
        self, piles: Sequence[PileOfCards], is_closed: Callable[[Sequence[DeclaredRule]], bool]
    ) -> Iterator[tuple[Route, CarryQuery, bool]]:
        """Yield each carry that is not known to be refused, and whether it is known to be allowed.

        `is_closed` says whether some rules refuse every move just now. Covering is not checked.
        """
        self._forget_if_stale()
        tops = [pile[-1] if pile else None for pile in piles]
        for at, blocks in self._blocks:
            source = piles[at]
            for route, packets, ends in blocks if len(source) > source.down else ():
                found = []
                for size in route.sizes(source) if route.takes_more else (1,):
                    if (answers := packets.get(source[-size:])) is None:
                        if len(packets) > MAX_PACKETS:
                            packets.clear()
                        query = carry_query(route, source, source, size)
                        answers = packets[source[-size:]] = _Answers(route, query)
                    for target in compress(piles[ends], map(answers.__getitem__, tops[ends])):
                        if target is not source:
                            found.append((target.slot.index, size, answers))
                for end, size, answers in sorted(found) if found else ():
                    is_allowed = answers[tops[end]] == ALLOWED
                    if not is_allowed and is_closed(route.rules):
                        break
                    yield route, carry_query(route, source, piles[end], size), is_allowed

    def _forget_if_stale(self) -> None:
        """In a notebook, a function that a rule calls may be defined again without the class."""
        if any(used.value is not value for used, value in self._globals.items()):
            self._globals = _globals_read_by(self._functions)
            for packets in self._packets:
                packets.clear()


def _globals_read_by(functions: Sequence[object]) -> dict[Reference, object]:
    return {used: used.value for used in references(functions) if used.kind == "global"}
