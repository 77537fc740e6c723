"""What a player knows who forgets no card that they have seen."""

from __future__ import annotations

from functools import lru_cache

from cards.coach.games import advice_for
from cards.core.errors import IllegalMove
from cards.core.game import Game
from cards.core.move import Move, Reveal
from cards.core.state import State


def known_since_last_reveal(game: Game) -> list[State]:
    """The positions since a new card last turned up, with `??` for each card that is not known.

    Where a game's advice `remembers`, a card that has been hidden again keeps its name.
    """
    states, history, advice = game.states, game.history, advice_for(game.state)
    if not advice.remembers(game.state):
        made = len(history)
        while made and not advice.shows_cards(states[made - 1], history[made - 1], states[made]):
            made -= 1
        return [state.visible() for state in states[made:]]
    known = [game.opening.visible()]
    for move, state in zip(history, states[1:], strict=True):
        after, is_news = _remember(known[-1], move, state)
        known = [after] if is_news else [*known, after]
    return [*map(advice.with_memory, known)]


@lru_cache(maxsize=2048)
def _remember(known: State, move: Move, after: State) -> tuple[State, bool]:
    """What is known after a move, and whether the move showed something new.

    The move is made on the known cards, so a shuffle hides them again. If the result disagrees with
    the table, as when a rule has moved a card on before it could be seen, all is forgotten.
    """
    seen = after.visible()
    try:
        known = known.step(move)
        is_news = isinstance(move, Reveal) or bool(known.place_to_name())
        while known.place_to_name() and (naming := _first_new_card(known, seen)):
            known = known.step(naming)
    except IllegalMove:
        return seen, True
    return (known, is_news) if known.visible() == seen else (seen, True)


def _first_new_card(known: State, seen: State) -> Reveal | None:
    pairs = zip(known.all_cards(), seen.all_cards(), strict=False)
    return next((Reveal(card) for old, card in pairs if card.rank and not old.rank), None)
