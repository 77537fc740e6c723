"""A game's tips: each on a board, and what each was measured to be worth."""

from __future__ import annotations

from cards.book.figures import Cell, TextTable
from cards.coach.results import Survey, compare, from_record
from cards.coach.tips import measured, strategy_of
from cards.core.registry import deal
from cards.core.replay import after
from cards.core.text.move_lists import MoveListReader
from cards.lessons.steps import Page

# Where release 0.2 kept a reader's place among the tips.
BOOKMARKS = {"cisco": "67fed758770c", "crescent": "7fa89b86ddb2", "criss-cross": "651c6077fdb1"}


def tips_table(game: str) -> TextTable:
    """The player who follows every tip, beside the same player with one left out."""
    name, part = strategy_of(game)
    surveys = {key: from_record(record) for key, record in measured(name)["surveys"].items()}
    best = surveys.pop("all")
    titles = {key: f"Without “{tip.title}”" for key, tip in part.tips.items()} | {
        "none": "With no tip"
    }
    rows: list[list[str | Cell]] = [[Cell("", "With every tip"), f"{best.rate:.1%}", "", ""]]
    for key, title in titles.items():
        found = compare(best, surveys[key])
        low, high = found.interval
        worth = f"{100 * found.difference:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        verdict = "It helps" if low > 0 else "It does harm" if high < 0 else "No clear difference"
        rows.append([title, f"{surveys[key].rate:.1%}", worth, verdict])
    worth = "What is left out is worth, in points (95% interval)"
    return TextTable(["The player", f"Wins, of {best.played} deals", worth, ""], rows)


def tip_pages(game: str) -> list[Page]:
    """For `cards.walkthrough`: each tip, a position to try it on, and what it is worth."""
    name, part = strategy_of(game)
    stored, pages = measured(name), []
    best = from_record(stored["surveys"]["all"])
    for key, tip in part.tips.items():
        example = stored["examples"][key]
        state = after(deal(name, example["deal"]), example["moves"])
        seen, good, bad = state.visible(), example["good"], example["bad"]
        shown = tip.claim(
            seen, MoveListReader(seen).play(good).moves, MoveListReader(seen).play(bad).moves
        )
        if shown is None:
            raise ValueError(f"the stored example does not show the tip {tip.title!r}")
        versions = (
            Page("Try it", shown.question, state, marks=shown.marks),
            Page("With the tip", shown.good, state, shows=good),
            Page("Without it", shown.bad, state, shows=bad),
            Page("Its worth", _worth(best, from_record(stored["surveys"][key])), state),
        )
        pages.append(
            Page(
                tip.title,
                tip.text,
                state,
                shows=good,
                versions=versions,
                bookmark=BOOKMARKS.get(name, ""),
            )
        )
    return pages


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
