"""Hints where cards are hidden: they remember what was seen, and guess at the rest."""

import pytest

import cards
from cards.coach import hints, sampling
from cards.coach.games import advice_for
from cards.coach.memory import known_since_last_reveal
from cards.more_games.patience.rules import with_seed
from notebooks.examples.la_belle_lucie import LaBelleLucie
from notebooks.examples.the_sultan import TheSultan
from tests.own_games import Klondike, define


class UnshuffledSultan(TheSultan):
    @cards.action("stock")
    def redeal(self):
        """Twice a game, the talon may be turned over."""
        if self.redeals and self.talon and not self.stock:
            return self.turn(self.talon, self.stock, "all").but(redeals=self.redeals - 1)


def known(game):
    return known_since_last_reveal(game)[-1]


def follow(game, most=1000):
    while len(game.history) < most and (move := cards.players.hinted(game)):
        game.step(move)
    return game


def through_the_stock(state):
    game = cards.Game(state)
    game.step_all(["draw"] * len(state.stock) + ["redeal"])
    return game


@pytest.mark.parametrize("number", [2, 3, 4])
def test_the_solver_wins_where_plain_depth_first_does(number):
    assert cards.solve(UnshuffledSultan.deal(number), nodes=2500).verdict == "winnable"


def test_a_game_with_redeals_does_not_spend_its_budget_on_a_proof():
    assert cards.solve(TheSultan.deal(13), nodes=6000).verdict == "winnable"


def test_a_stock_that_was_turned_over_is_remembered():
    game = through_the_stock(UnshuffledSultan.deal(2))
    assert set(game.state.visible().stock) == {"??"}
    assert known(game).stock == game.state.stock


def test_a_stock_that_was_shuffled_is_not():
    game = through_the_stock(TheSultan.deal(2))
    assert known(game) == game.state.visible()


def test_a_covered_card_is_remembered_in_face_down_crescent():
    game = cards.Game(cards.deal("crescent", 1, face_down=True))
    game.step("rotate")
    for real, remembered in zip(game.state.piles, known(game).piles, strict=True):
        assert remembered == ("??",) * 4 + real[-2:]


def test_a_card_that_a_rule_moves_on_unseen_is_not_remembered():
    class Burning(UnshuffledSultan):
        ashes = cards.Pile(at=(7, 0), face_down="all")

        @cards.automatic
        def burn(self):
            """A card that is drawn goes face down at once."""
            return self.turn(self.talon, to=self.ashes)

    game = cards.Game(Burning.deal(1))
    game.step("draw")
    assert known(game).ashes == ("??",)


def twin_of(game):
    """A game with the same moves and the same cards seen, but other cards where none was seen."""
    opening, named = game.opening, known(game)
    if isinstance(opening, cards.Crescent):  # the two bottom cards that the rotation left unseen
        piles = tuple((pile[0], pile[2], pile[1], *pile[3:]) for pile in opening.piles)
        opening = opening._replace({"piles": piles})
    elif opening.knows_shuffles:
        opening = with_seed(opening, 99)
    if unseen := getattr(named, "stock", ()).count("??"):
        opening = opening.but(stock=opening.stock[:unseen][::-1] + opening.stock[unseen:])
    twin = cards.Game(opening)
    twin.step_all(game.history)
    return twin


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (cards.deal("crescent", 2, face_down=True), ["rotate"]),
        (define("Golf").deal(2), ["draw"]),
        (Klondike.deal(1), ["draw"] * 3),
        (TheSultan.deal(3), ["draw"] * 20),
        (LaBelleLucie.deal(7), []),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_two_games_that_look_alike_get_the_same_hint(state, moves):
    game = cards.Game(state)
    game.step_all(moves)
    twin = twin_of(game)
    assert twin.state != game.state
    assert [s.visible() for s in twin.states] == [s.visible() for s in game.states]
    hint = cards.hint(game)
    hints._plan.cache_clear()
    assert hint == cards.hint(twin) and hint.move in twin.state.legal_moves()


def test_a_guess_keeps_what_is_remembered():
    game = cards.Game(Klondike.deal(1))
    game.step_all(["draw"] * (len(game.state.stock) + 1))
    guess = advice_for(game.state).guess(known(game), 5)
    assert guess.stock == game.state.stock and not guess.has_unknown
    assert guess.columns != game.state.columns


def test_samples_overrule_a_plan_that_looks_better(monkeypatch):
    golf = define("Golf")

    def cards_left():
        hints._plan.cache_clear()
        games = [follow(cards.Game(golf.deal(number))) for number in (104, 114)]
        return sum(len(pile) for game in games for pile in game.state.columns)

    with_samples = cards_left()
    monkeypatch.setattr(sampling, "MAX_SAMPLES", 0)
    assert with_samples < cards_left()
    hints._plan.cache_clear()


def test_hints_win_a_sultan_that_greedy_play_wins():
    assert follow(cards.Game(TheSultan.deal(10_002))).status == "won"


def test_no_hint_looks_through_a_shuffle():
    game = cards.Game(LaBelleLucie.deal(3))
    while game.state.redeals:
        hint = cards.hint(game)
        assert "redeal" not in map(str, hint.line[:-1])
        game.step(hint.move)
