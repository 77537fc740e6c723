"""A game's tips: each on a board, and what each was measured to be worth."""

from __future__ import annotations

from cards.book.figures import TableCell, TextTable
from cards.coach.results import Survey, compare, from_record
from cards.coach.tips import name_with_tips, tip_surveys, tips_of
from cards.core.game import after
from cards.core.registry import deal
from cards.lessons.steps import Page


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
        With no tip | ... | It helps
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
        worth = f"{100 * found.difference:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        verdict = "It helps" if low > 0 else "It does harm" if high < 0 else "No clear difference"
        rows.append([title, f"{surveys[key].rate:.1%}", worth, verdict])
    worth = "What is left out is worth, in points (95% interval)"
    return TextTable(["The player", f"Wins, of {best.played} deals", worth, ""], rows)


def tip_pages(game: str) -> list[Page]:
    """Make a page for each of a game's tips, to give to `cards.walkthrough`.

    A page has a position to try the tip on, the play with and without the tip, and what the tip was
    measured to be worth.

    Args:
        game: "cisco", "crescent" or "criss-cross".

    Raises:
        ValueError: The game has no tips.

    Example:
        >>> cards.book.tip_pages("cisco")[0].title
        'Look after the low cards'
    """
    name, surveys, pages = name_with_tips(game), _surveys(game), []
    for key, tip in tips_of(game).items():
        state = after(deal(name, tip.deal), tip.moves)
        versions = (
            Page("Try it", tip.question, state, marks=tuple(tip.marks)),
            Page("With the tip", tip.with_tip, state, shows=tip.good),
            Page("Without it", tip.without_tip, state, shows=tip.bad),
            Page("Its worth", _worth(surveys["all"], surveys[key]), state),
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


def _worth(best: Survey, without: Survey) -> str:
    found = compare(best, without)
    low, high = found.interval
    if low > 0:
        verdict = f"So it helps, by about {100 * found.difference:.0f} games in a hundred."
    elif high < 0:
        verdict = f"So it does harm, by about {-100 * found.difference:.0f} games in a hundred."
    else:
        verdict = "A gap so small could be luck, so we cannot say that this tip helps."
    return (
        f"Following every tip, our player won {best.wins} of {best.played} deals. With this one "
        f"left out, it won {without.wins} of the same deals. {verdict}"
    )
