"""Safe cards: sending them up never loses a game that could be won."""

import random
from dataclasses import replace

import pytest

import cards
from cards.coach.safe import safe_moves
from cards.core.card import card_of
from cards.core.game import after
from tests.coach.positions import any_recipe, can_be_won, rearranged, small_columns, small_crescent
from tests.own_games import SOURCES, define
from tests.support import wander


def small_column_game(rng):
    state = small_columns(rng, any_recipe(rng), size=rng.choice([8, 10]))
    return wander(state, rng.randrange(4), rng.random()).state


class LowCards(cards.Columns):
    """A game of a few low cards, since Aces and twos have rules of their own."""

    def _won(self):
        return not any((*self.columns, self.stock, self.waste, self.reserve))


def low_card_game(rng):
    high = small_columns(rng, any_recipe(rng), size=rng.choice([8, 10]))

    def mirrored(pile):
        return tuple(card_of(14 - card.rank, card.suit) for card in pile)

    columns, foundations = tuple(map(mirrored, high.columns)), (0,) * len(high.foundations)
    state = LowCards(high.recipe, columns, high.face_down, foundations, mirrored(high.stock))
    return wander(state, rng.randrange(4), rng.random()).state


def small_crescent_game(rng):
    state = small_crescent(rng, when_blocked=rng.random() < 0.3, transfers=rng.random() < 0.3)
    if rng.random() < 0.7:  # complete one foundation of a suit
        at = next(at for at, rank in enumerate(state.down) if rank > 1)
        gone = state.foundation("up", "CDHS"[at])[0].suit, range(1, state.down[at])
        piles = [[c for c in p if c.suit != gone[0] or c.rank not in gone[1]] for p in state.piles]
        down = (*state.down[:at], 1, *state.down[at + 1 :])
        state = replace(state, piles=tuple(map(tuple, piles)), down=down)
    return wander(state, rng.randrange(4), rng.random()).state


@pytest.mark.parametrize("make", [small_column_game, low_card_game, small_crescent_game])
def test_safe_cards_lose_no_win_and_use_no_hidden_card(make):
    rng, won = random.Random(1), 0
    while won < 40:
        state = make(rng)
        if moves := safe_moves(state):
            assert safe_moves(rearranged(state, rng))[0] == moves[0]
            verdict = can_be_won(after(state, moves), most=300)
            won += verdict is True
            assert verdict is not False or not can_be_won(state, most=300), state


@pytest.mark.parametrize("name", ["cisco", "klondike", "yukon", "miss-milligan"])
def test_the_solver_still_wins_after_safe_cards_have_gone(name):
    wins = (cards.solve(cards.deal(name, number), nodes=20_000) for number in range(1, 20))
    number, win = next((n, win) for n, win in enumerate(wins, 1) if win.moves)
    states = cards.Game(cards.deal(name, number))
    states.step_all(win.moves)
    state = next(state for state in states.states if safe_moves(state))
    assert cards.solve(after(state, safe_moves(state)), nodes=200_000).verdict == "winnable"


def sent(text):
    return " ".join(map(str, safe_moves(cards.sketch(text))))


def test_each_pack_must_be_ready():
    table = "game: cisco\n1: (45) 3H\n2: (45) 4S\nfoundations: 2H 2H 2C 2C 2S"
    assert (sent(f"{table}\n3: AS 2S"), sent(f"{table} 2S")[:3]) == ("", "1>F")


def test_no_card_goes_up_while_it_may_be_needed_to_carry_others():
    assert cards.deal("cisco", 7).step("3>4").face_up(3) == ("AH",)
    assert not safe_moves(cards.deal("cisco", 7).step("3>4"))


@pytest.mark.parametrize(("draw", "is_sent"), [(1, True), (3, False)])
def test_a_card_stays_on_the_waste_if_the_next_pass_would_change(draw, is_sent):
    states = (cards.deal("klondike", number, draw=draw).step("deal") for number in range(1, 200))
    state = next(state for state in states if state.waste[-1].rank == 1)
    assert ("W>F" in map(str, safe_moves(state))) == is_sent


def test_a_patience_sends_what_its_author_promises_is_safe():
    promise = "\n    def is_safe_to_send(self, move):\n        return move.card.rank <= 2\n"
    plain, promised = define("FreeCell"), define("FreeCell", SOURCES["FreeCell"] + promise)
    number = next(n for n in range(99) if any(c.top.rank == 1 for c in plain.deal(n).columns))
    assert not safe_moves(plain.deal(number))
    assert safe_moves(promised.deal(number))[0].card.rank == 1
