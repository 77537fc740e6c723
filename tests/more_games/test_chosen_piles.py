"""An action for which the player chooses a pile, as in filling a vacancy from the stock."""

import pytest

import cards
from cards.core.game import after
from cards.table.view.gestures import clicks
from tests.support import click


class Vacancies(cards.Patience):
    ranks, suits = "A23456", "CH"
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    foundations = cards.Piles(2, at=(2, 0), interchangeable=True)
    wings = cards.Piles(6, at=(0, 1), cards=1, interchangeable=True)

    @cards.carry(wings, to=foundations)
    def building(self, move):
        """Build up in suit from the Ace."""
        if not move.onto:
            return move.card.rank == 1
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + 1)

    @cards.carry(wings, to=wings)
    def packing(self, move):
        """A card goes on one of the next higher rank."""
        return move.onto and move.card.rank + 1 == move.onto.rank

    @cards.action(choose=wings)
    def fill(self, pile):
        """Any vacancy may be filled from the stock."""
        return not pile and self.turn(self.stock, to=pile)


TWO_GAPS = cards.sketch("game: vacancies\nstock: AH\n1: 6C\n3: 4C\n5: 6H\n6: 4H")


@pytest.mark.parametrize("text", ["fill>4", "Fill wing 4", "fill > 4"])
def test_one_move_fills_the_chosen_vacancy(text):
    assert [*map(str, TWO_GAPS.legal_moves())] == ["fill>2", "fill>4"]
    game = cards.Game(TWO_GAPS)
    game.step_all(text)
    assert game.state.wings[1:4] == ((), ("4C",), ("AH",))
    assert TWO_GAPS.report(game.history[0]).caption == "Fill wing 4; A♥ turns up."
    with pytest.raises(cards.IllegalMove, match="Any vacancy may be filled"):
        TWO_GAPS.step("fill>1")


def test_a_hint_does_not_see_the_card():
    hints = {cards.hint(cards.Game(TWO_GAPS.sample(seed))).sentence for seed in range(4)}
    assert hints == {"Fill wing 2: that turns up one of the 8 hidden cards."}


def test_the_solver_fills_the_right_one_of_interchangeable_piles():
    assert cards.check(Vacancies, deals=1, moves=20).ok
    for opening in map(Vacancies.deal, range(1, 6)):
        found = cards.solve(opening, nodes=2_000)
        assert after(opening, found.moves).status == "won"


def test_a_click_on_a_vacancy_fills_it_unless_a_card_is_in_hand():
    board = cards.play(TWO_GAPS, animate=False).board
    assert "To fill wing 2, press it." in board.card_layout.prompt()
    assert clicks(board.card_layout, TWO_GAPS.read_move("fill>4")) == [("4", 0)]
    click(board, "1")
    click(board, "4")
    assert not board.game.history and "6♣ cannot go there" in board.note.text
    click(board, "4")
    assert [*map(str, board.game.history)] == ["fill>4"]


def test_its_lesson_accepts_any_vacancy():
    steps = {step.id: step for step in cards.lesson(Vacancies)}
    assert steps["fill"].controls == "To fill, press one of the wings."
    with pytest.raises(cards.IllegalMove):
        steps["fill-refused"].state.step(steps["fill-refused"].refused)
    exercise = steps["try-fill"]
    for move in exercise.state.legal_moves():
        assert str(move).startswith("fill") == (not exercise.why_wrong([move], explain=False))


def test_an_action_has_one_kind_of_pile_to_click():
    with pytest.raises(ValueError, match="give only choose="):
        cards.action("stock", choose="wings")


class AcesUp(cards.Patience):
    stock = cards.Pile(at=(5, 0), cards="rest", face_down="all")
    home = cards.Pile(at=(6, 0))
    piles = cards.Piles(4, at=(0, 0), cards=1, fan="down")

    @cards.action(stock)
    def deal(self):
        """Deal a card to each pile."""
        return self.turn(self.stock, to=self.piles)

    @cards.action(choose=piles)
    def discard(self, pile):
        """A card may go if a higher one of its suit shows."""
        higher = (p for p in self.piles if p and pile and p.top.rank > pile.top.rank)
        return any(p.top.suit == pile.top.suit for p in higher) and self.turn(pile, to=self.home)


def test_piles_that_are_only_chosen_are_in_play():
    state = cards.sketch("game: aces-up\n1: 5C\n2: 9C")
    assert state.status == "playing"


def test_a_chosen_discard_comes_before_a_deal():
    state = cards.sketch("game: aces-up\n1: 5C\n2: 9C\nstock: 2H 3H 4H 5H")
    assert str(cards.players.greedy(state)) == "discard>1"


def test_check_says_when_a_deal_is_won_already():
    class Idle(cards.Patience):
        piles = cards.Piles(13, at=(0, 0), cards=4)

    assert "won before any move. The aim is every card in 'piles'" in str(cards.check(Idle))


def test_hints_without_a_history_do_not_repeat_an_action_that_undoes_itself():
    class Swaps(Vacancies):
        stock = fill = None
        wings = cards.Piles(4, at=(0, 1), cards=3, fan="down", interchangeable=True)

        @cards.action(choose=wings)
        def swap(self, pile):
            """The top two cards of a long pile may change places."""
            return len(pile) > 2 and self.put(pile, pile[:-2] + pile[-2:][::-1])

    state, visited = Swaps.deal(5), set()
    while move := cards.players.hinted(state):
        assert state not in visited
        visited.add(state)
        state = state.step(move)
