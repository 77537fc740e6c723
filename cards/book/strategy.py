"""A game's tips: each on a board, and what each was measured to be worth."""

from __future__ import annotations

from cards.book.figures import Drawing, TableCell, TextTable
from cards.book.odds import Estimate, interval_plot
from cards.coach.results import Comparison, LeftComparison, Survey, compare, from_record
from cards.coach.tips import name_with_tips, tip_surveys, tips_of
from cards.core.game import after
from cards.core.registry import deal
from cards.games import MAIN_GAMES
from cards.lessons.steps import Page

VERDICTS = ("The tip helps", "The tip does harm"), ("The tips help", "The tips do harm")


def tips_table(game: str) -> TextTable:
    """Show what each of a game's tips was measured to be worth.

    The first row is the player who follows every tip. Each other row is that player on the same
    deals with one tip left out, or with none at all.

    Args:
        game: "cisco", "crescent" or "criss-cross".

    Raises:
        ValueError: The game has no tips.

    Example:
        >>> print(cards.book.tips_table("cisco"))
        The player | Wins, of 500 deals | ...
        With no tip | ... | The tips help
    """
    surveys = _surveys(game)
    best = surveys.pop("all")
    titles = {key: f"Without “{tip.title}”" for key, tip in tips_of(game).items()}
    titles["none"] = "With no tip"
    rows: list[list[str | TableCell]] = [
        [TableCell("", "With every tip"), f"{best.rate:.1%}", "", ""]
    ]
    for key, title in titles.items():
        found = compare(best, surveys[key])
        low, high = found.interval
        helps, harms = VERDICTS[key == "none"]
        verdict = helps if low > 0 else harms if high < 0 else "No clear difference"
        rows.append([title, f"{surveys[key].rate:.1%}", _gain(title, found).figures, verdict])
    worth = "What is left out is worth, in points (95% interval)"
    return TextTable(["The player", f"Wins, of {best.played} deals", worth, ""], rows)


def tips_plot(*games: str) -> Drawing:
    """Draw what each tip was measured to be worth, with its 95% interval.

    A tip's worth is how many more deals in a hundred our player wins with it than without it.

    Args:
        *games: Any of "cisco", "crescent" and "criss-cross". With none, all three are drawn.

    Raises:
        ValueError: A game has no tips.

    Example:
        >>> print(cards.book.tips_plot("cisco"))
        Cisco: with every tip, 91.8% of 500 deals won
        Look after the low cards: -0.2 (-2.4 to +2.0)
        ...
    """
    groups = {}
    for game in games or MAIN_GAMES:
        surveys = _surveys(game)
        titles = {key: tip.title for key, tip in tips_of(game).items()}
        titles["none"] = "All the tips together"
        best = surveys["all"]
        groups[f"{best.title}: with every tip, {best.rate:.1%} of {best.played} deals won"] = [
            _gain(title, compare(best, surveys[key])) for key, title in titles.items()
        ]
    return interval_plot(groups, range(-10, 71, 10), "More games won in a hundred")


def _gain(title: str, found: Comparison | LeftComparison) -> Estimate:
    gain, low, high = (100 * share for share in (found.difference, *found.interval))
    return Estimate(title, gain, low, high, f"{gain:+.1f} ({low:+.1f} to {high:+.1f})")


def tip_pages(game: str) -> list[Page]:
    """Make a page for each of a game's tips, to give to `cards.walkthrough`.

    A page has a position to try the tip on, and the play with and without the tip.

    Args:
        game: "cisco", "crescent" or "criss-cross".

    Raises:
        ValueError: The game has no tips.

    Example:
        >>> cards.book.tip_pages("cisco")[0].title
        'Look after the low cards'
    """
    name, pages = name_with_tips(game), []
    for key, tip in tips_of(game).items():
        state = after(deal(name, tip.deal), tip.moves)
        versions = (
            Page("Try it", tip.question, state, marks=tuple(tip.marks)),
            Page("With the tip", tip.with_tip, state, shows=tip.good),
            Page("Without it", tip.without_tip, state, shows=tip.bad),
        )
        pages.append(
            Page(
                tip.title,
                tip.text,
                state,
                shows=tip.good,
                versions=versions,
                bookmark=f"{name}-tips",
                id=key,
            )
        )
    return pages


def _surveys(game: str) -> dict[str, Survey]:
    return {key: from_record(record) for key, record in tip_surveys(game).items()}
