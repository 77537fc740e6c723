"""A shuffle during play is fixed by the deal, and hidden from players."""

import pickle
from itertools import islice

import pytest

import cards
from notebooks.examples.la_belle_lucie import LaBelleLucie

ENDING = """game: la-belle-lucie
foundation1: KC
foundation2: KD
foundation3: KH
foundation4: JS
1: QS KS"""


class Lucie(LaBelleLucie):
    title = "Impatient Lucie"

    @cards.action
    def redeal(self):
        """Twice a game, at any time, the fans may be shuffled and dealt in threes."""
        if self.redeals:
            pack = self.shuffled(card for fan in self.fans for card in fan)
            threes = [pack[at : at + 3] for at in range(0, len(pack), 3)]
            return self.but(fans=threes, redeals=self.redeals - 1)


class Reshuffle(cards.Patience):
    """Shuffles without end, and counts nothing."""

    ranks = "A234"
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")

    @cards.action(stock)
    def mix(self):
        """Shuffle the stock."""
        return self.but(stock=self.shuffled(self.stock))


def test_the_order_is_fixed_for_ever():
    once = Lucie.deal(7).step("redeal")
    assert (once.fans[0], once.step("redeal").fans[0]) == (("AH", "KH", "JC"), ("3H", "4C", "6H"))


@pytest.mark.parametrize("start", ["deal", "middle", "typed", "sample"])
def test_saves_codes_and_undo_repeat_a_shuffle(start, tmp_path):
    opening = {
        "deal": Lucie.deal(7),
        "middle": Lucie.deal(7).step("redeal"),
        "typed": cards.parse(str(Lucie.deal(7)).replace("seed: 7\n", "")),
        "sample": Lucie.deal(7).sample(3),
    }[start]
    game = cards.Game(opening)
    game.step("redeal")
    end = game.state
    assert not end.has_unknown
    game.save(tmp_path / "game.json")
    assert cards.Game.load(tmp_path / "game.json").state == end
    assert cards.Game.from_text(game.code).state == end
    assert cards.parse(str(opening)).step("redeal") == end
    assert pickle.loads(pickle.dumps(opening)).step("redeal") == end
    game.undo()
    game.step("redeal")
    assert game.state == end


def test_a_player_cannot_foresee_a_shuffle():
    state = Lucie.deal(7)
    seen, real = state.visible(), state.step("redeal")
    assert "seed: ??" in str(seen) and cards.parse(str(seen)) == seen
    assert set(seen.step("redeal").all_cards()) == {"??"}
    guesses = {state.sample(seed).step("redeal").fans for seed in range(10)}
    assert len(guesses) == 10 and real.fans not in guesses
    assert cards.solve(seen, nodes=100).verdict == "unknown"


class ShuffledAfterEachMove(cards.Patience):
    """Whether the second card can go up depends on a shuffle."""

    ranks, suits = "A23", "S"
    foundation = cards.Pile(at=(0, 0), goal=True)
    pile = cards.Pile(at=(1, 0), cards="rest", fan="down")

    @cards.carry(pile, to=foundation)
    def build(self, move):
        """Build up from the Ace, and then shuffle the pile."""
        if move.card.rank != len(self.foundation) + 1:
            return False
        after = self.moved(move)
        return after.but(pile=after.shuffled(after.pile))


def test_finish_does_not_foresee_a_shuffle():
    openings = [ShuffledAfterEachMove.deal(number) for number in range(1, 40)]
    winnable = [state for state in openings if cards.solve(state).verdict == "winnable"]
    assert winnable and not any(map(cards.finishing_moves, winnable))


def test_a_hint_does_not_depend_on_the_seed():
    state = Lucie.deal(7)
    other = cards.parse(str(state).replace("seed: 7", "seed: 8"))
    assert other.step("redeal").fans != state.step("redeal").fans
    hint = cards.hint(state)
    assert hint.line == cards.hint(other).line
    assert "redeal" not in map(str, hint.line[:-1]) and "win" not in hint.reason


def test_the_solver_says_that_it_foresaw_the_shuffles():
    found = cards.solve(Lucie.deal(7), nodes=200)
    assert found.foresaw_shuffles and "foreseeing the shuffles" in repr(found)
    assert not cards.solve(cards.deal("criss-cross", 1), nodes=200).foresaw_shuffles


def test_each_shuffle_is_new_even_where_nothing_counts_them():
    once = Reshuffle.deal(1).step("mix")
    assert once.step("mix").stock != once.stock
    assert "seed: 1+1" in str(once)
    assert cards.check(Reshuffle, deals=1, moves=3).ok


def test_a_game_with_its_own_shuffled_has_no_seed():
    class Counter(cards.Patience):
        stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
        shuffled = cards.Count(0)

        @cards.action
        def cut(self):
            """Count a cut."""
            return self.but(shuffled=self.shuffled + 1)

    assert "seed" not in str(Counter.deal(1).step("cut"))


def test_a_bad_seed_is_refused():
    with pytest.raises(cards.ParseError, match="line 3: a seed is a deal number"):
        cards.parse(str(Lucie.deal(7)).replace("seed: 7", "seed: x"))


@pytest.mark.parametrize("stays_down", [False, True])
def test_a_shuffle_does_not_decide_which_cards_are_face_down(stays_down):
    class Gathering(cards.Patience):
        ranks = "A2345"
        columns = cards.Piles(
            4, (0, 0), cards=5, face_down="under", fan="down", goal=False, stays_down=stays_down
        )

        @cards.action
        def mix(self):
            """The face-down cards are shuffled, and go back to the same places."""
            pack = iter(self.shuffled(card for pile in self.columns for card in pile[:-1]))
            return self.but(columns=[[*islice(pack, 4), pile.top] for pile in self.columns])

    for state in map(Gathering.deal, range(5)):
        after = state.step("mix")
        assert [len(pile.face_up) for pile in after.columns] == [1] * 4
        assert after.columns != state.columns
        assert after.visible() == state.visible().step("mix")


def test_the_table_says_that_a_win_rests_on_the_shuffles():
    table = cards.play(cards.sketch(ENDING))
    table.coach.show_win()
    assert "peeking at the shuffles" in table.replay.children[0].text
    copied = cards.play(cards.sketch(ENDING).visible())
    copied.coach.show_win()
    assert "The shuffles are unknown" in copied.board.note.text
