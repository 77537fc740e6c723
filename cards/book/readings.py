"""Other readings of the rules, to be played: our rulings, and Crescent's rule books."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace

from cards.book.figures import Drawing, TextTable
from cards.book.provenance import seed
from cards.coach.results import Survey, compare, from_record, stored_surveys
from cards.coach.tips import tip_surveys
from cards.core.errors import check_choice
from cards.core.registry import deal, rules
from cards.core.words import count, listing
from cards.environment import SEEDS
from cards.games import Crescent
from cards.lessons.games import lessons_of
from cards.lessons.steps import Page
from cards.table.view.marks import ring
from cards.table.view.scene import (
    CARD_H,
    CARD_W,
    CREAM,
    GOLD,
    Label,
    Polyline,
    Rect,
    Scene,
    Shape,
    Sprite,
    arrowhead,
)

PICTURE = "This is only a picture: our table does not play that way."
FOLLOWS = {"tips": "our tips", "hinted": "the hints"}  # the more like a person first


def surveys(game: str, options: Mapping[str, object]) -> dict[str, Survey]:
    """What has been measured under some options, by player."""
    records = [json.loads(path.read_bytes()) for path in (SEEDS / "readings").glob("*.json")]
    stored = [*map(from_record, [*records, tip_surveys(game)["all"]]), *stored_surveys()]
    found = {s.player: s for s in stored if (s.game, s.options) == (game, options)}
    return {player: found[player] for player in FOLLOWS if player in found}


def ruling_pages(game: str) -> list[Page]:
    """For `cards.walkthrough`: each ruling, in a position where the two readings part."""
    (name, lessons), pages = lessons_of(game, "rulings to play"), []
    for rule in rules(name):
        if not rule.ruling:
            continue
        ours, other = lessons.READINGS[rule.id]
        if options := other.state.options:
            other = replace(other, text=f"{other.text}\n\n{_effect(name, options)}")
        else:
            other = replace(other, closed=PICTURE)
        text = (
            f"*The rule.* {rule.text}\n\n*What the source says.* {rule.ruling.gap}\n\n"
            f"*Our ruling.* {rule.ruling}"
        )
        pages.append(
            Page(
                rule.title,
                text,
                ours.position,
                rule=rule.id,
                versions=(ours, other),
                bookmark=f"{name}-rulings",
                id=rule.id,
            )
        )
    return pages


def _effect(game: str, options: Mapping[str, object]) -> str:
    player, theirs = next(iter(surveys(game, options).items()))
    ours = surveys(game, {})[player]
    found = compare(theirs, ours)
    low, high = found.interval
    return (
        f"*The odds.* A player who follows {FOLLOWS[player]} won {theirs.rate:.1%} of "
        f"{found.played} deals this way, and {ours.rate:.1%} our way: "
        f"{100 * found.difference:+.1f} points (95% interval {100 * low:+.1f} to "
        f"{100 * high:+.1f}).{' That could be chance.' if low <= 0 <= high else ''}"
    )


def rule_book_page() -> Page:
    """For `cards.walkthrough`: one deal of Crescent, under each rule book."""
    books = seed("comparisons")["crescent-rule-books"]
    number, versions = books["deal"], []
    for book in books["played"]:
        won = [
            f"following {FOLLOWS[player]}, {_share(survey)}"
            for player, survey in surveys("crescent", book["options"]).items()
        ]
        text = f"{book['text']}\n\n*Deals won, with 95% intervals:* {'; '.join(won)}."
        opening = deal("crescent", number, **book["options"])
        versions.append(Page(book["title"], text, opening, free=True))
    text = f"Choose a rule book, and play deal {number} by it. Each keeps its own game."
    return Page(
        "One deal, six rule books",
        text,
        versions[0].position,
        versions=tuple(versions),
        id="rule-books",
    )


def rule_book_odds() -> TextTable:
    """How often Crescent comes out under each rule book, as near as we can play it."""
    rows = []
    for book in seed("comparisons")["crescent-rule-books"]["played"]:
        found = surveys("crescent", book["options"])
        shares = [_share(found[player]) if player in found else "no figure" for player in FOLLOWS]
        rows.append([book["title"], str(found["hinted"].played), *shares])
    won = [f"Won by following {what} (95% interval)" for what in FOLLOWS.values()]
    return TextTable(["Rule book", "Deals", *won], rows)


def _share(survey: Survey) -> str:
    low, high = survey.interval
    return f"{survey.rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


# One pile of Crescent, going round.

TOP, STEP, ACROSS = 44, 24, 118


def rotations(deal: int = 7, pile: int = 1) -> Drawing:
    """A pile as dealt and after each rotation, with the card that goes round marked."""
    check_choice("pile", pile, range(1, 17))
    state, shapes, lines = Crescent.deal(deal), list[Shape](), []
    for turn in range(state.rotations + 1):
        cards, x = state.piles[pile - 1], 14 + turn * ACROSS
        title = f"After {count(turn, 'rotation')}" if turn else "As dealt"
        shapes.append(Label(title.removeprefix("After "), x + CARD_W / 2, 22, 16, CREAM, bold=True))
        shapes += [Sprite(card, x, TOP + at * STEP) for at, card in enumerate(cards)]
        lines.append(f"{title}, bottom first: {listing(cards)}")
        last = TOP + (len(cards) - 1) * STEP
        if state.rotations:
            start, end = (x + CARD_W + 5, TOP + 12), (x + ACROSS - 11, last + CARD_H / 2)
            path = start, (start[0] + 13, start[1]), (start[0] + 13, end[1]), end
            shapes += ring(Rect(x, TOP, CARD_W, STEP), GOLD)
            shapes += [Polyline(path, GOLD, 3), arrowhead(*end, 7, 0, GOLD)]
            state = state.step("rotate")
    shapes.append(
        Label("The ringed card is at the bottom of its pile.", 230, last + CARD_H + 22, 16)
    )
    return Drawing(Scene(460, last + CARD_H + 42, shapes), "\n".join(lines))
