"""What to ask whoever taught you a game, each question with the cards to lay out for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from cards.book import partings
from cards.coach.readings import TRIES, Differs, Parting, PartingSearch, rulings_of, simplified
from cards.core import registry
from cards.core.move import Action
from cards.more_games.patience.definition import PileOfCards
from cards.more_games.patience.rules import Patience, counts_of, piles_of
from cards.table.view.pictures import element
from cards.table.view.printing import on_paper
from cards.table.view.scene import BACKS, CARD_H, CARD_W, CREAM, Label, Scene, Shape, Sprite
from cards.table.view.still import state_scene

# Of the picture of a few piles, in board units.
WIDTH, GAP, STEP, MOST_SHOWN = 440, 24, 41, 6
NO_POSITION = "Will you play until this comes up, and show me what you do?"


class Question(NamedTuple):
    about: str  # the rule's title and the ruling's gap
    cards: str  # what to lay out, in words, if anything
    ask: str
    answer: str  # by our ruling
    picture: Scene | None = None

    def lines(self) -> list[tuple[str, str]]:
        named = ("Cards", self.cards), ("Ask", f"“{self.ask}”"), ("Our answer", self.answer)
        return [(name, words) for name, words in named if words]

    def html(self) -> str:
        style = "max-width:100%;height:auto;margin:0"
        image = element(self.picture, self.cards, style) if self.picture else ""
        picture = image and f'<div style="flex:0 1 360px">{image}</div>'
        words = "".join(
            f'<div style="margin-bottom:4px"><b>{name}.</b> {escape(text)}</div>'
            for name, text in self.lines()
        )
        return (
            '<div style="padding:10px 0;border-top:1px solid #c9c2ad;break-inside:avoid">'
            f'<div style="font-weight:bold;margin-bottom:6px">{escape(self.about)}</div>'
            '<div style="display:flex;flex-wrap:wrap;gap:6px 20px">'
            f'{picture}<div style="flex:1 1 280px">{words}</div></div></div>'
        )


@dataclass(frozen=True, repr=False)
class Questions:
    """Questions that display themselves at the end of a cell."""

    questions: Sequence[Question]

    def __repr__(self) -> str:
        parts = ([q.about, *map(": ".join, q.lines())] for q in self.questions)
        return "\n\n".join(map("\n".join, parts)) or "No rulings are recorded yet."

    def _repr_html_(self) -> str:
        body = "".join(question.html() for question in self.questions) or repr(self)
        return f'<section style="font-size:15px;line-height:1.4;max-width:880px">{body}</section>'


def questions(game: str | registry.Dealable, tries: int = TRIES) -> Questions:
    """Show what to ask whoever taught you a game: one question for each ruling.

    For a ruling with an `other` reading, the question is about a position at which the two part.
    For a `Patience` that is cut down to the few piles that matter, to lay out with a real pack.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        tries: How many moves to try under both readings, for each ruling.

    Raises:
        ValueError: There is no such game or other reading.

    Example:
        >>> print(cards.book.questions("criss-cross").questions[0].ask)
        Will you play until this comes up, and show me what you do?
    """
    opening, found = registry.deal(game, 1), []
    for rule, ruling in rulings_of(game):
        about = f"{rule.title}. {ruling.gap}"
        search = None if ruling.other is None else PartingSearch(opening, ruling, tries)
        if search and search.parting:
            found.append(_about_parting(about, search.parting))
        else:
            cards = partings.not_found(search) if search else ""
            found.append(Question(about, cards, NO_POSITION, ruling.decision))
    return Questions(found)


def _about_parting(about: str, parting: Parting) -> Question:
    if parting.differs == Differs.DEAL:
        cards, picture = "Hand them the cards.", None
    elif isinstance(parting.ours, Patience):
        parting = simplified(parting)
        cards, picture = _few_piles(parting)
        if parting.differs == Differs.RESULT and isinstance(parting.move, Action):
            # A real shuffle or stock will give other cards than ours, so the answer names none.
            parting = parting._replace(ours=parting.ours.visible(), other=parting.other.visible())
    else:
        cards = f"Lay out the picture. {partings.where(parting)}"
        picture = on_paper(state_scene(parting.ours))
    answer = partings.answer(parting, parting.ours, parting.other)
    return Question(about, cards, partings.question(parting), answer, picture)


def _few_piles(parting: Parting) -> tuple[str, Scene | None]:
    """The piles that hold cards or that the move names, in words and as a picture."""
    seen = parting.ours.visible()
    assert isinstance(seen, Patience)
    ends = partings.ends(parting.move)
    piles = [pile for pile in piles_of(seen) if pile or str(pile.slot.place) in ends]
    words = [partings.sentence(partings.contents(seen, pile.slot.place)) for pile in piles]
    if any(len(pile) > 1 for pile in piles):
        words.append("A pile's last card is on top.")
    words.append("Leave the rest of the table empty." if piles else "Leave the table empty.")
    first = counts_of(type(seen).deal(0))
    for name, value in counts_of(seen).items():
        if value != first[name]:
            words.append(partings.sentence(f"{name.replace('_', ' ')}: {value}"))
    return " ".join(words), _picture(piles) if piles else None


def _picture(piles: Sequence[PileOfCards]) -> Scene:
    """The piles side by side under their names, each fanned to the right."""
    shapes, x, y = list[Shape](), 4, 26
    for pile in piles:
        faces = [*_faces(pile)]
        width = CARD_W + STEP * (len(faces) - 1)
        if x + width > WIDTH:
            x, y = 4, y + CARD_H + 32
        shapes.append(Label(pile.slot.title.capitalize(), x, y - 13, 15, CREAM, "left"))
        shapes += [Sprite(face, x + STEP * at, y) for at, face in enumerate(faces)]
        x += width + GAP
    return on_paper(Scene(WIDTH, y + CARD_H + 6, shapes))


def _faces(pile: PileOfCards) -> Iterator[str]:
    for card in pile[-MOST_SHOWN:]:
        yield str(card) if card.rank else BACKS[0]
    if not pile:
        yield "slot"
