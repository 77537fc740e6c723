"""`cards.enter`: copy a real table by clicking, and then play on beside it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets as ipw

from cards.core.any_game import require_state
from cards.core.card import PACK, Card
from cards.core.errors import ParseError
from cards.core.game import Game
from cards.core.move import Move, Reveal
from cards.core.registry import Dealable, deal
from cards.core.state import State
from cards.core.text.positions import read_cards
from cards.core.words import count, listing
from cards.more_games.patience.rules import Patience
from cards.more_games.titles import is_main_game
from cards.table.copying import DRAFTS, UNANSWERED, Draft
from cards.table.copying_patience import PatienceDraft
from cards.table.layouts import lay_out
from cards.table.refereeing import referee
from cards.table.storage.folder import Store, data_folder
from cards.table.storage.game_store import unfinished
from cards.table.storage.preferences import preferences
from cards.table.view import marks, speech
from cards.table.view.layout import Spot, Viewport
from cards.table.view.scene import GOLD, Rect, Scene
from cards.table.widgets.panel import HIDDEN, MessageLine, Offer, Panel, show
from cards.table.widgets.stage import Stage
from cards.table.widgets.table import Table

LABEL = "The table that you are copying. The Place menu chooses a place too. T reads the table."


def enter(name: str | Dealable) -> CopyingTable:
    """Show an empty table and a card picker, for copying a game played with real cards.

    Once the copy is complete, Play starts a game from it, with hints. The same picker then names
    each card that turns up, or that a shuffle deals. The copy is kept for the next visit.

    Args:
        name: "cisco", "crescent", "criss-cross", or a `Patience` class or its name.

    Returns:
        A widget. Its `table` is the table in play, or None until play has begun. Its
        `follow(moves)` tests the rules against the moves of a real game.

    Raises:
        ValueError: The game is none of those.

    Example:
        >>> cards.enter("crescent").table is None
        True
    """
    opening = deal(name, 0)
    require_state(opening, "a table must know where the cards lie")
    if isinstance(opening, Patience):
        return CopyingTable(opening.name, PatienceDraft(opening))
    if not is_main_game(opening):
        raise ValueError(
            f"{opening.title} has no table to copy onto; {listing([*DRAFTS, 'any Patience'])} have"
        )
    return CopyingTable(opening.name, DRAFTS[opening.name]())


class CopyingTable(Panel):
    """The widget that `enter` returns."""

    def __init__(self, name: str, draft: Draft) -> None:
        super().__init__("cards-top cards-entry")
        self.draft, self._appearance = draft, preferences()
        self._viewport = Viewport(440).styled(self._appearance)
        self._store = Store(data_folder() / "copies" / f"{name}.json", cards=dict)
        self._stored = self._store.read()  # the copy from an earlier visit
        self.table: Table | None = None
        self._copied: State | None = None  # the opening that Play last made
        self._is_playing = False
        self._playing: ipw.VBox | None = None  # the table, and the form for its moves
        self._wrong_spot = Spot("", 0)  # where the draft's selected card is drawn
        self.stage = Stage(self, self._scene(), LABEL, self._receive)
        self.note = self.make(MessageLine, "cards-grow")
        self._cards = {card: self._card_button(card) for card in PACK}
        self._picker = self.make(ipw.Box, "cards-picker", children=tuple(self._cards.values()))
        places = [(title[:1].upper() + title[1:], place) for place, title in draft.titles.items()]
        self._place = self.field(ipw.Dropdown, "Place", self.choose, options=places)
        self._down = self._menu("Face down", range(draft.most_down + 1), draft.set_down)
        self._numbers = {
            title: self._menu(title, allowed, partial(draft.set_number, title))
            for title, allowed in draft.ranges.items()
        }
        self._clear = self.button("Clear this place", partial(self._edit, draft.clear))
        self._remove = self.button("Remove card", partial(self._edit, draft.remove))
        controls = self.row(
            self._place, self._down, *self._numbers.values(),
            self.button("Undo", partial(self._edit, draft.undo), css="cards-repeat"),
            self._clear, self._remove,
            self.button("Play", self.play, "Play on from here", "cards-main cards-right"),
        )  # fmt: skip
        typed = self.form("Or type", "Add", self._typed, placeholder="9c 4h")
        self._offer = Offer(self, draft.used)
        foot = self.row(self.note, self._offer.button, typed)
        self._copying = self.column([controls, self.stage, foot])
        self._back = self.button("Back to copying", partial(self._switch, False), css=HIDDEN)
        self._moves = self.form(
            "All the moves",
            "Check",
            self._typed_moves,
            "cards-moves",
            placeholder="AS up, 7H on 8H",
        )
        self.children = (self.column([self._picker, self._back]), self._copying)
        self._refresh()
        if any(self._stored["cards"].values()):
            self._offer.make("Carry on", self._carry_on)
            self.say("The table that you copied is kept. Or pick afresh.", "good", "Welcome back.")

    def choose(self, place: str) -> None:
        """Select the place that the next cards go to."""
        self.draft.choose(place)
        self._refresh()

    def pick(self, *cards: Card) -> bool:
        """Add cards to the chosen place; or, in play, say which card has turned up."""
        if self.table and self._is_playing:
            return self.table.board.attempt(lambda: [Reveal(card) for card in cards])
        return self._edit(lambda: self.draft.add(cards))

    def play(self) -> None:
        """Start or continue the game from the copied position, or say what is wrong."""
        if problem := self.draft.problem():
            self.say(problem, "refusal", "Not yet.")
            return
        opening = self.draft.finish()
        if not self.table:
            self.table = self.own(Table(Game(opening), should_adopt_rules=lambda _: True))
            self.table.game.watch(self._update_picker)
            self._playing = self.column([self.table, self._moves])
            self.children = (*self.children, self._playing)
        table, was, self._copied = self.table, self._copied, opening
        if table.game.opening not in (was, opening):  # it has gone on to some other game
            table.deal_out(opening)
        elif table.game.opening != opening and (lost := table.controller.amend(opening, table.id)):
            heading = f"That leaves out your last {count(lost, 'step')}."
            table.say("The game as it was is under My games.", "tip", heading)
        self._switch(playing=True)
        self.table.board.take_focus()

    def follow(self, moves: Iterable[Move | str] | str) -> str:
        """Play a real game's moves from the copied table, up to the first that the rules refuse.

        Returns what the table then says: that move and its rule, or that all are allowed.
        """
        if not (self.table and self._is_playing and self.table.game.opening == self._copied):
            self.play()  # it takes the focus, which must stay in the box while the reader types
        if not (self.table and self._is_playing):
            return self.note.text
        table, verdict = self.table, referee(self.table.game.opening, moves)
        if table.game.history and (verdict.moves or not verdict.is_legal):
            table.controller.restart()
        table.controller.play(verdict.moves, table.id)
        place = table.game.state.place_to_name()
        then = f" Next, say which card is showing {place}." if place and verdict.is_legal else ""
        table.say(verdict.text + then, "good" if verdict.is_legal else "refusal", verdict.heading)
        return table.board.note.text

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        self._offer.review()
        self.stage.overlay.send({"say": speech.aloud(self.note.text)})

    def still(self) -> tuple[Scene, str]:
        return self._scene(), self.note.text

    def stop(self) -> None:
        if self.table:
            self.table.game.unwatch(self._update_picker)

    def _card_button(self, card: Card) -> ipw.Button:
        css = "cards-red" if card.red else ""
        return self.button(card.label, partial(self.pick, card), card.spoken, css)

    def _menu(self, title: str, allowed: range, change: Callable[[int], None]) -> ipw.Dropdown:
        options = [("?" if number == UNANSWERED else str(number), number) for number in allowed]
        return self.field(
            ipw.Dropdown, title, lambda n: self._edit(partial(change, n)), options=options
        )

    def _typed(self, text: str) -> bool:
        return self._edit(lambda: self.draft.add(read_cards(text)))

    def _typed_moves(self, text: str) -> None:
        """The text stays in its box, to be corrected or added to."""
        if text.strip():
            self.follow(text)

    def _edit(self, change: Callable[[], None]) -> bool:
        was = self.draft.record()
        try:
            change()
        except ParseError as error:
            self.say(f"{error}.", "refusal", "Not added:")
            return False
        self._refresh()
        # An edit that changes nothing must not overwrite the stored copy.
        if self.draft.record() != was:
            with suppress(OSError), self._store.changing() as record:  # copying goes on regardless
                record |= self.draft.record()
        return True

    def _carry_on(self) -> None:
        """Restore the stored copy, and its game if one was under way."""
        with suppress(ParseError):
            is_back = self._edit(lambda: self.draft.restore(self._stored))
            if is_back and (kept := unfinished(self.draft.finish())):
                self.play()
                assert self.table
                self.table.resume(kept)

    def _switch(self, playing: bool) -> None:
        self._is_playing = playing
        show(self._copying, not playing)
        for part in (self._back, self.table, self._playing):
            show(part, playing)
        self._update_picker()

    def _update_picker(self) -> None:
        """Disable the cards that are used up, and half-fade those with one copy left."""
        if self.table and self._is_playing:
            state = self.table.game.state
            left = Counter(state.unaccounted_cards() if state.place_to_name() else ())
        elif self.draft.wrong is not None:
            left = Counter(self.draft.pack * self.draft.packs)
        else:
            left = Counter(self.draft.pack * self.draft.packs) - self.draft.used()
            # The cards under a foundation's top card can still be picked as its new top.
            if self.draft.place in self.draft.foundations:
                left.update(self.draft.preview().cards_out())
        for card, button in self._cards.items():
            button.disabled = not left[card]
            is_half = 0 < left[card] < self.draft.packs
            (button.add_class if is_half else button.remove_class)("cards-half")

    def _refresh(self) -> None:
        draft = self.draft
        self.set(self._place, value=draft.place)
        self.set(self._down, value=draft.down.get(draft.place, 0))
        for title, menu in self._numbers.items():
            self.set(menu, value=draft.numbers[title])
            show(menu, title in draft.questions())
        show(self._down, draft.place in draft.down)
        show(self._clear, draft.wrong is None)
        show(self._remove, draft.wrong is not None)
        self.stage.show(self._scene())
        self._update_picker()
        self._prompt()

    def _prompt(self) -> None:
        draft = self.draft
        title, ask = draft.titles[draft.place], draft.request()
        if draft.wrong is not None:
            card = draft.cards[draft.place][draft.wrong].label
            other = "" if draft.holds_one else f" To add to {title} instead, choose {card} again."
            self.say(f"Pick the card that belongs in place of {card}.{other}")
        elif problem := draft.problem():
            self.say(f"Pick {ask}. {problem}")
        elif draft.holds_one and not draft.cards[draft.place]:
            self.say(f"Pick {ask}. Or press Play, if {draft.summary()}.")
        else:
            advice = f"Press Play if {draft.summary()}. Choose a wrong card to replace it."
            self.say(advice, "good", "That adds up.")

    def _scene(self) -> Scene:
        view = self._view = lay_out(self.draft.preview(), self._viewport)
        view.captions = []  # they are about play, which has not begun
        is_adding = self.draft.wrong is None
        selected = view.area(self.draft.place) if is_adding else view.showing(self._wrong_spot)
        ring = marks.ring(selected.grown(2), GOLD, "30")
        shapes, four_colour = [*view.shapes(), *ring], self._appearance["four_colour"]
        return Scene(view.width, view.height, shapes, four_colour=four_colour)

    def _press(self, x: float, y: float) -> None:
        """Select the face-up card at a point, or else the place that the point is in or below."""
        view, spot = self._view, self._view.spot_at(x, y)
        lanes = (name for name in view.stacks if view.lane(name).touches(Rect(x, y, 0, 0)))
        if not (place := self.draft.place_of(spot.stack if spot else next(lanes, ""))):
            return
        wrong = None
        if spot:
            stack, entered = view.stacks[spot.stack], self.draft.cards[place]
            self._wrong_spot = spot
            if stack.cards and view.card(spot) in entered:
                above = sum(bool(card.rank) for card in stack.cards[spot.at + 1 :])
                wrong = len(entered) - 1 - above if stack.fanned else entered.index(view.card(spot))
        self.draft.choose(place, wrong)
        self._refresh()

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "press":
            self._press(*(message[axis] * self._view.width for axis in "xy"))
        elif message["event"] == "key" and message["key"].lower() == "t":
            self.stage.overlay.send({"say": speech.aloud(speech.describe(self._view))})
        elif "height" in message:
            self._viewport = self._viewport.measured(message)
            self.stage.show(self._scene())
