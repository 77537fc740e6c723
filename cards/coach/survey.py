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
from cards.coach.players import PLAYERS, Player, is_built_in, player_named
from cards.coach.playout import Outcome, PlayerError, play_out_in_steps
from cards.coach.results import Survey
from cards.core import any_game
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.registry import Dealable, deal
from cards.core.shuffle import deal_number
from cards.core.state import State, Status
from cards.environment import PAGE

OnProgress = Callable[[int, int], None]


class DealResult(NamedTuple):
    outcome: Outcome
    has_resigned: bool
    moves: int
    left: int | None


def survey(
    game: str | Dealable,
    player: Player | str,
    deals: Iterable[int] = range(1, 201),
    *,
    progress: bool | OnProgress = True,
    stop: ShouldStop | None = None,
    jobs: int = -1,
    **options: Any,
) -> Survey:
    """Let a player play many deals, and count its wins.

    Args:
        game: A game's name, a `Recipe`, or a class with `deal`.
        player: "random", "greedy", "tips", "hinted" or "all-seeing"; or a function that takes the
            visible state, and returns a move, a move's text, or None to resign. A hidden card that
            turns up in the visible state is a `??`, and `legal_moves()` then lists the ways to name
            it. To look further ahead, step a guess instead: `state.sample(seed)`.
        deals: The deal numbers to play.
        progress: Whether to show a progress bar, or a function to call with (done, total).
        stop: A function that returns True to end the survey. Like an interrupt, that returns the
            deals finished so far, with `interrupted` set.
        jobs: How many cores to use, or -1 for all of them.
        **options: The game's options, as for `cards.deal`.

    Returns:
        A survey with `wins`, `losses`, `unresolved`, `rate`, `interval`, `outcomes`, `left` and
            `replay(number)`. It prints as a sentence.

    Raises:
        PlayerError: The player raised an exception, or chose an illegal move.
        ValueError: The game, player, deals or jobs are not valid.

    Example:
        >>> def first_move(state):
        ...     return state.legal_moves()[0]
        >>> cards.survey("criss-cross", first_move, range(1, 4), progress=False, jobs=1)
        Criss Cross, first_move player (sees no hidden cards), 3 deals (1 to 3): won ...
    """
    dealer: Callable[..., Any] = partial(deal, game, **options)
    any_game.require_game(first := dealer(0))
    play, numbers, finished = (
        _resolve_player(player, first),
        deal_numbers(deals),
        list[DealResult](),
    )
    check_stop(stop)
    if not isinstance(jobs, int) or not jobs:
        raise ValueError(f"jobs is a number of cores, or -1 for all of them, not {quote(jobs)}")
    title = any_game.title_of(first)
    with _progress_reporter(progress, len(numbers), title) as report, suppress(KeyboardInterrupt):
        results = _play_deals(dealer, play, numbers, jobs)
        try:
            for each in results:
                if isinstance(each, PlayerError):
                    raise each
                finished.append(each)
                report(len(finished), len(numbers))
                if stop and stop():
                    break
        finally:
            with suppress(KeyboardInterrupt):  # this makes joblib cancel the rest silently
                results.throw(KeyboardInterrupt)
    result = _summarise(dealer, play, numbers, finished)
    if result.resigned and not any(each.moves for each in finished):
        warn(
            f"the player {result.player!r} never chose a move: does it lack a `return`?",
            stacklevel=2,
        )
    return result


def survey_in_steps(
    first: State, player: Player | str, deals: Iterable[int], progress: OnProgress, stop: ShouldStop
) -> Incremental[Survey]:
    """Run a survey incrementally on one core, so that a widget can answer clicks meanwhile."""
    play, numbers, finished = (
        _resolve_player(player, first),
        deal_numbers(deals),
        list[DealResult](),
    )
    for number in numbers:
        if stop():
            break
        game = Game(first.new_deal(number))
        finished.append(_deal_result(game, (yield from play_out_in_steps(game, play, number))))
        progress(len(finished), len(numbers))
    return _summarise(first.new_deal, play, numbers, finished)


def _play_deals(
    dealer: Callable[[int], Any], play: Player, numbers: list[int], jobs: int
) -> Generator[DealResult | PlayerError]:
    """Yield results in the order of the deals, so that a part is not biased towards quick games."""
    tasks = ((dealer(number), play, number) for number in numbers)
    if PAGE:
        return (_play_deal(*task) for task in tasks)
    from joblib import Parallel, delayed
    from joblib.externals.loky import get_reusable_executor

    if jobs != 1:
        # joblib would reuse its last workers, which keep the `sys.path` and the modules that they
        # had then. They could not find a reader's new module, and would play an old version of one.
        get_reusable_executor(reuse=True).shutdown()
    work = (delayed(_play_deal)(*task) for task in tasks)
    results: Generator[DealResult | PlayerError] = Parallel(n_jobs=jobs, return_as="generator")(
        work
    )
    return results


def _play_deal(opening: State, player: Player, number: int) -> DealResult | PlayerError:
    """Play one deal. An error is returned, because joblib would bury a raised one in its frames."""
    game = Game(opening)
    try:
        return _deal_result(game, run_to_end(play_out_in_steps(game, player, number)))
    except PlayerError as error:
        return PlayerError(str(error))


def _deal_result(game: Game, outcome: Outcome) -> DealResult:
    has_resigned = outcome == Outcome.LOST and game.status == Status.PLAYING
    return DealResult(outcome, has_resigned, len(game.history), cards_left(game.state))


def cards_left(state: Any) -> int | None:
    """Count the cards still in play, or return None for a plain game with no `cards_left`.

    A win counts as 0, even if cards remain in the stock.
    """
    if isinstance(state, State):
        left = len([*state.all_cards()]) - len(state.cards_out())
    elif hasattr(state, "cards_left"):
        left = state.cards_left() if callable(state.cards_left) else state.cards_left
    else:
        return None
    return 0 if state.status == Status.WON else left


def _summarise(
    dealer: Callable[[int], Any], play: Player, numbers: list[int], finished: list[DealResult]
) -> Survey:
    first, done, ends = dealer(0), numbers[: len(finished)], [end.outcome for end in finished]
    in_a_row = len(done) > 1 and done == list(range(done[0], done[0] + len(done)))
    name = getattr(play, "__name__", type(play).__name__).strip("<>")
    title = any_game.title_of(first)
    return Survey(
        first.name if isinstance(first, State) else title, title,
        name.replace("_", "-") if is_built_in(play) else name,
        ends.count(Outcome.WON), ends.count(Outcome.LOST), ends.count(Outcome.UNRESOLVED),
        span=(done[0], done[-1]) if in_a_row else None,
        options=first.options if isinstance(first, State) else {},
        peeks=getattr(play, "peeks", False) or not hasattr(first, "visible"),
        interrupted=len(done) < len(numbers),
        outcomes=dict(zip(done, map(str, ends), strict=True)),
        resigned=0 if is_built_in(play) else sum(end.has_resigned for end in finished),
        left={n: end.left for n, end in zip(done, finished, strict=True) if end.left is not None},
    ).remember(dealer, play)  # fmt: skip


def _resolve_player(player: Player | str, opening: Any) -> Player:
    if isinstance(player, str) or not callable(player):
        player = player_named(player, getattr(opening, "name", ""))
    if player in (PLAYERS["greedy"], PLAYERS["hinted"]):
        any_game.require_state(opening, f"the {player.__name__} player needs piles to judge")
    return player


def deal_numbers(deals: Iterable[int]) -> list[int]:
    numbers = [deal_number(number) for number in deals] if isinstance(deals, Iterable) else []
    if not numbers:
        raise ValueError(f"deals are deal numbers, such as range(1, 201), not {quote(deals)}")
    return numbers


@contextmanager
def _progress_reporter(progress: bool | OnProgress, total: int, title: str) -> Iterator[OnProgress]:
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
