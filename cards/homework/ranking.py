"""A class's players, ranked on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from secrets import randbelow
from statistics import fmean
from typing import Any

from cards.checks.contract import safe_copy, snapshot
from cards.coach.budget import Budget
from cards.coach.players import PLAYERS, Player, player_named
from cards.coach.playout import PlayerViolation
from cards.coach.results import MEASURES, Survey, compare, mean_interval
from cards.coach.survey import cards_left, deal_numbers, survey
from cards.coach.time_limit import ExecutionLimit, TimeLimitExceeded, is_raised_by_code
from cards.core import any_game
from cards.core.errors import check_choice, quote
from cards.core.registry import Dealable, deal
from cards.core.words import count

DEALS = 200  # if none are given


@dataclass(frozen=True, repr=False)
class Ranking:
    """The result of `rank_players`. It prints as a row for each player.

    Attributes:
        by: "wins" or "left".
        surveys: Each ranked player's survey, by name, best first.
        faults: Why each other player is unranked, by name.
        deals: The deals that were played. Pass them as `deals` to repeat the ranking.
    """

    by: str
    surveys: dict[str, Survey]
    faults: dict[str, str]
    deals: tuple[int, ...] = ()

    @property
    def places(self) -> dict[str, int]:
        """Each ranked player's place, by name. Equal scores share a place."""
        costs = {name: _cost(result, self.by) for name, result in self.surveys.items()}
        return {name: 1 + sum(c < cost for c in costs.values()) for name, cost in costs.items()}

    def __repr__(self) -> str:
        rows = [f"{place}. {name}: {self._figures(name)}" for name, place in self.places.items()]
        rows += [f"Unranked. {name}: {fault}" for name, fault in self.faults.items()]
        if self.surveys:
            best = next(iter(self.surveys.values()))
            deals = count(best.played, "deal")
            deals += f" ({best.span[0]} to {best.span[1]})" if best.span else ""
            rows.insert(0, f"{best.full_title}, {deals}, with 95% intervals in brackets.")
        return "\n".join(rows)

    def _figures(self, name: str) -> str:
        result, (leader, best) = self.surveys[name], next(iter(self.surveys.items()))
        words = "won {:.1%} ({:.1%} to {:.1%})".format(result.rate, *result.interval)
        if left := list(result.left.values()):
            most = max(max(other.left.values()) for other in self.surveys.values())
            low, high = mean_interval(left, (0, most or 1))
            words += f", left {fmean(left):.1f} cards ({max(low, 0):.1f} to {high:.1f})"
        if result.unresolved:
            words += f", {result.unresolved:,} unresolved"
        if name == leader:
            return f"{words}."
        is_clear = compare(best, result, self.by).interval[0] > 0
        return f"{words}. {'Clearly behind' if is_clear else 'Not clearly behind'} {leader}."


def rank_players(
    game: str | Dealable,
    players: Mapping[str, Player | str],
    deals: Iterable[int] | None = None,
    *,
    by: str = "wins",
    seconds: float = 10,
    progress: bool = True,
    **options: Any,
) -> Ranking:
    """Survey several players on the same deals, and rank them.

    A player is left unranked if it raises an exception, makes an illegal move, asks for the hidden
    cards, changes the state or takes too long. This is not a sandbox: the players run in your
    Python, so read them first.

    Args:
        game: A game's name, a `Recipe`, or a class with `deal`.
        players: The players by name. Each is a function or a name, as for `cards.survey`.
        deals: The deal numbers. By default 200 are drawn at random, so no player can know them.
        by: "wins", or "left" for the fewest cards left.
        seconds: The processor time allowed for one move.
        progress: Whether to show progress bars.
        **options: The game's options, as for `cards.deal`.

    Returns:
        A ranking with `places`, `surveys`, `faults` and `deals`.

    Raises:
        ValueError: An argument is not valid, or `by` is "left" and the game cannot count that.

    Example:
        >>> players = {"first": "greedy", "second": lambda state: "refill"}
        >>> ranking = cards.rank_players("criss-cross", players, [1, 2], progress=False)
        >>> ranking.places, list(ranking.faults)
        ({'first': 1}, ['second'])
    """
    check_choice("by", by, MEASURES)
    Budget(seconds)  # only to validate the number
    if not isinstance(players, Mapping) or not players:
        raise ValueError(f"players is a dict from names to players, not {quote(players)}")
    any_game.require_game(first := deal(game, 0, **options))
    if by == "left" and cards_left(first) is None:
        raise ValueError("to rank by the cards left, give this game a property `cards_left`")
    start = randbelow(10**9)  # not by `random`, which a player's module may have seeded
    numbers = deal_numbers(range(start, start + DEALS) if deals is None else deals)
    surveys, faults = dict[str, Survey](), dict.fromkeys(players, "the ranking was interrupted")
    for name, player in players.items():
        try:
            play = _refereed(player, name, getattr(first, "name", ""), seconds)
            result = survey(game, play, numbers, progress=progress, jobs=1, **options)
        except Exception as error:
            faults[name] = str(error)
            continue
        if result.interrupted:
            break
        surveys[name] = result
        del faults[name]
    best_first = dict(sorted(surveys.items(), key=lambda row: _cost(row[1], by)))
    return Ranking(by, best_first, faults, tuple(numbers))


def _cost(result: Survey, by: str) -> int:
    return -result.wins if by == "wins" else sum(result.left.values())


def _refereed(player: Player | str, name: str, game: str, seconds: float) -> Callable[[Any], Any]:
    """Wrap a player, so that it gets only a copy of the visible state, and has a time limit."""
    play = player if callable(player) else player_named(player, game)
    if getattr(play, "peeks", False):
        raise ValueError("the player asks to see the hidden cards")
    if play in PLAYERS.values():
        return play

    def refereed(seen: Any) -> Any:
        shown = safe_copy(seen)
        before = snapshot(shown)
        try:
            move = ExecutionLimit(seconds=seconds).call(play, shown)
        except TimeLimitExceeded:
            raise PlayerViolation(f"took more than {count(seconds, 'second')}") from None
        except Exception:  # the survey reports these
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not is_raised_by_code(error):
                raise  # the teacher has pressed Stop
            raise PlayerViolation(f"raised {type(error).__name__}") from None
        if snapshot(shown) != before:
            raise PlayerViolation("changed the state that it was shown")
        return move

    # A survey treats players from our own modules as built in, which this one is not.
    refereed.__name__, refereed.__module__ = str(name), "__main__"
    return refereed
