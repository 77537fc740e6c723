"""How often does a player win?"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple
from warnings import warn

from cards import environment
from cards.coach.budget import Incremental, ShouldStop, check_stop, run_to_end
from cards.coach.players import PLAYERS, Player, is_ours, player_named
from cards.coach.playout import Outcome, PlayerError, play_out_in_steps
from cards.coach.results import Survey
from cards.core import plain
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.registry import Dealable, deal
from cards.core.shuffle import deal_number
from cards.core.state import State, Status
from cards.environment import PAGE

Progress = Callable[[int, int], None]


class Ending(NamedTuple):
    outcome: Outcome
    has_resigned: bool
    moves: int
    left: int | None


def survey(
    game: str | Dealable,
    player: Player | str,
    deals: Iterable[int] = range(1, 201),
    *,
    progress: bool | Progress = True,
    stop: ShouldStop | None = None,
    jobs: int = -1,
    **options: Any,
) -> Survey:
    """Let a player play numbered deals, on `jobs` cores (-1: all of them).

    `player` is a function from the visible state to a move, or "random", "greedy", "hinted" or
    "all-seeing". An interrupt, or `stop()`, ends the survey with the deals finished so far.
    """
    dealer: Callable[..., Any] = partial(deal, game, **options)
    plain.require_game(first := dealer(0))
    play, numbers, endings = _player(player, first), deal_numbers(deals), list[Ending]()
    check_stop(stop)
    if not isinstance(jobs, int) or not jobs:
        raise ValueError(f"jobs is a number of cores, or -1 for all of them, not {quote(jobs)}")
    title = plain.title_of(first)
    with _reporter(progress, len(numbers), title) as report, suppress(KeyboardInterrupt):
        results = _playing(dealer, play, numbers, jobs)
        try:
            for ending in results:
                if isinstance(ending, PlayerError):
                    raise ending
                endings.append(ending)
                report(len(endings), len(numbers))
                if stop and stop():
                    break
        finally:
            with suppress(KeyboardInterrupt):  # joblib drops what is left, with no warning
                results.throw(KeyboardInterrupt)
    result = _summed(dealer, play, numbers, endings)
    if result.resigned and not any(ending.moves for ending in endings):
        warn(
            f"the player {result.player!r} never chose a move: does it lack a `return`?",
            stacklevel=2,
        )
    return result


def survey_in_steps(
    first: State, player: str, deals: Iterable[int], progress: Progress, stop: ShouldStop
) -> Incremental[Survey]:
    """The same on one core, for a caller that has other things to do."""
    play, numbers, endings = _player(player, first), deal_numbers(deals), list[Ending]()
    for number in numbers:
        if stop():
            break
        game = Game(first.new_deal(number))
        endings.append(_ending(game, (yield from play_out_in_steps(game, play, number))))
        progress(len(endings), len(numbers))
    return _summed(first.new_deal, play, numbers, endings)


def _playing(
    dealer: Callable[[int], Any], play: Player, numbers: list[int], jobs: int
) -> Generator[Ending | PlayerError]:
    """In order of deal, so that a part of the results is not biased towards quick games."""
    tasks = ((dealer(number), play, number) for number in numbers)
    if PAGE:
        return (_one(*task) for task in tasks)
    from joblib import Parallel, delayed
    from joblib.externals.loky import get_reusable_executor

    if jobs != 1:
        # joblib would reuse its last workers, which keep the `sys.path` and the modules that they
        # had then. They could not find a reader's new module, and would play an old version of one.
        get_reusable_executor(reuse=True).shutdown()
    work = (delayed(_one)(*task) for task in tasks)
    results: Generator[Ending | PlayerError] = Parallel(n_jobs=jobs, return_as="generator")(work)
    return results


def _one(opening: State, player: Player, number: int) -> Ending | PlayerError:
    """An error is returned, not raised, since joblib would bury its cause under its own frames."""
    game = Game(opening)
    try:
        return _ending(game, run_to_end(play_out_in_steps(game, player, number)))
    except PlayerError as error:
        return PlayerError(str(error))


def _ending(game: Game, outcome: Outcome) -> Ending:
    has_resigned = outcome == Outcome.LOST and game.status == Status.PLAYING
    return Ending(outcome, has_resigned, len(game.history), cards_left(game.state))


def cards_left(state: Any) -> int | None:
    """A win leaves none, even of a stock that it did not need. A plain game may not say."""
    if isinstance(state, State):
        left = len([*state.all_cards()]) - len(state.cards_out())
    elif hasattr(state, "cards_left"):
        left = state.cards_left() if callable(state.cards_left) else state.cards_left
    else:
        return None
    return 0 if state.status == Status.WON else left


def _summed(
    dealer: Callable[[int], Any], play: Player, numbers: list[int], endings: list[Ending]
) -> Survey:
    first, done, ends = dealer(0), numbers[: len(endings)], [end.outcome for end in endings]
    in_a_row = len(done) > 1 and done == list(range(done[0], done[0] + len(done)))
    name = getattr(play, "__name__", type(play).__name__).strip("<>")
    title = plain.title_of(first)
    return Survey(
        first.name if isinstance(first, State) else title, title,
        name.replace("_", "-") if is_ours(play) else name,
        ends.count(Outcome.WON), ends.count(Outcome.LOST), ends.count(Outcome.UNRESOLVED),
        span=(done[0], done[-1]) if in_a_row else None,
        options=first.options if isinstance(first, State) else {},
        peeks=getattr(play, "peeks", False) or not hasattr(first, "visible"),
        interrupted=len(done) < len(numbers),
        outcomes=dict(zip(done, map(str, ends), strict=True)),
        resigned=0 if is_ours(play) else sum(end.has_resigned for end in endings),
        left={n: end.left for n, end in zip(done, endings, strict=True) if end.left is not None},
    ).remember(dealer, play)  # fmt: skip


def _player(player: Player | str, opening: Any) -> Player:
    if isinstance(player, str) or not callable(player):
        player = player_named(player, getattr(opening, "name", ""))
    if player in (PLAYERS["greedy"], PLAYERS["hinted"]):
        plain.require_state(opening, f"the {player.__name__} player needs piles to judge")
    return player


def deal_numbers(deals: Iterable[int]) -> list[int]:
    numbers = [deal_number(number) for number in deals] if isinstance(deals, Iterable) else []
    if not numbers:
        raise ValueError(f"deals are deal numbers, such as range(1, 201), not {quote(deals)}")
    return numbers


@contextmanager
def _reporter(progress: bool | Progress, total: int, title: str) -> Iterator[Progress]:
    if callable(progress):
        yield progress
    elif not progress or os.environ.get("TQDM_DISABLE") == "1":  # the notebook bar ignores it
        yield lambda done, total: None
    elif PAGE:
        with environment.progress(PAGE, title, total) as report:
            yield report
    else:
        from tqdm.auto import tqdm

        with tqdm(total=total, desc=title, unit="deal", leave=False) as bar:
            yield lambda done, total: bar.update()
