"""A game's tips: each on a board, and what each was measured to be worth."""

from __future__ import annotations

from cards.book.figures import Cell, TextTable
from cards.core.registry import deal, part_of
from cards.lessons.lesson import Page
from cards.lessons.puzzles import unpack
from cards.search.odds import from_record
from cards.search.results import compare
from cards.search.tips import following, measured


def tips_table(game: str) -> TextTable:
    """The player who follows every tip, beside the same player with one left out."""
    name, part = part_of(game, "strategy", "tips")
    surveys = {key: from_record(record) for key, record in measured(name)["surveys"].items()}
    best = surveys.pop("all")
    titles = {key: f"Without “{tip.title}”" for key, tip in part.TIPS.items()} | {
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
    """For `cards.walkthrough`: each tip, in a position where it changes the move."""
    (name, part), pages = part_of(game, "strategy", "tips"), []
    for key, (number, path) in measured(name)["examples"].items():
        state, tip = unpack(deal(name, number), path), part.TIPS[key]
        moves = following(name)(state), following(name, key)(state)
        good, other = (str(move) for move in moves)
        first = state.visible().report(state.read_move(other)).caption
        text = f"{tip.text} The marked move follows this tip. *Without it,* our player does this:"
        pages.append(Page(tip.title, f"{text} {first}", state, shows=good))
    return pages
