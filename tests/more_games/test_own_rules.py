"""Effects, buried cards, other moves, chance, sketches and the rule for the deal."""

import random

import pytest

import cards
from cards.coach.games.move_cache import MoveCache
from cards.table.layouts import lay_out
from cards.table.view.layout import Spot
from cards.table.view.pictures import paint
from cards.table.view.scene import Scene, Sprite
from tests.more_games.test_examples import GAMES, random_game
from tests.own_games import define

Lucie = GAMES["LaBelleLucie"]


class Couples(cards.Patience):
    """A match whose cards go to two piles."""

    ranks = "A2"
    row = cards.Piles(4, at=(0, 1), cards=2, fan="up")
    homes = cards.Piles(2, at=(0, 0))

    @cards.match(row)
    def couple(self, move):
        """A red card and a black one go home together, each to the pile of its colour."""
        one, other = move.piles
        if one.top.red != other.top.red:
            return self.turn(one, self.homes[one.top.red]).turn(other, self.homes[other.top.red])


def test_a_match_may_have_an_effect_of_its_own():
    game = cards.Game(cards.parse("game: couples\n1: AC AD\n2: AH AS\n3: 2C 2D\n4: 2H 2S"))
    assert game.step("1+2").caption == "A♦ and A♠ go together."
    assert game.state.homes == (("AS",), ("AD",))
    game.step_all(cards.solve(game, nodes=100).moves)
    assert game.status == "won"
    view = lay_out(game.opening)
    assert view.stacks["1"].points[1][1] < view.stacks["1"].points[0][1]
    assert view.spot_at(*view.showing(Spot("1", 0)).centre) == Spot("1", 0)


@pytest.mark.parametrize("name", ["LucieWithGrace", "TheFourteenth", "TheHemispheres", "Sly"])
def test_the_solver_sees_the_same_moves_as_the_rules(name):
    cache = MoveCache(GAMES[name].deal(1))

    def node(state):
        return tuple(sorted(cache.numbering.in_place(state)))

    for state, _ in random_game(GAMES[name], 1, 45):
        found = {move.after(node(state)) for move in cache.of(node(state))}
        assert found == {node(state.step(move)) for move in state.legal_moves()}


def test_two_effects_for_one_move_are_refused():
    class Twice(GAMES["Sly"]):
        @cards.carry("hand", to="promenade")
        def again(self, move):
            """It has an effect too."""
            return self.moved(move)

    with pytest.raises(ValueError, match="'placing' and 'again' each return a position"):
        Twice.deal(1).step("deal").legal_moves()


def test_a_buried_card_needs_a_fan():
    with pytest.raises(ValueError, match="from talon only if that is a fan"):

        class Digging(GAMES["TheSultan"]):
            @cards.carry("talon", to="foundations", buried=True)
            def digging(self, move):
                """Any card of the talon may be taken."""


def test_a_rule_that_asks_for_the_legal_moves_is_told_what_to_use():
    class Circular(Lucie):
        @cards.action
        def redeal(self):
            """Only when stuck."""
            return not self.legal_moves() and self.but(redeals=0)

    with pytest.raises(ValueError, match=r"use self\.other_moves\(\)"):
        Circular.deal(1).legal_moves()


def test_an_action_may_wait_until_there_is_no_other_move():
    class LastResort(Lucie):
        @cards.action
        def redeal(self):
            """Only when stuck."""
            return not self.other_moves() and super().redeal()

    states = [state for state, _ in random_game(LastResort, 1, 60)]
    redeals = [state.legal_moves() for state in states if "redeal" in state.legal_moves()]
    assert [len(moves) for moves in redeals] == [1, 1] and len(states) > 2


def mixed(state, pack):
    return random.Random(str(state)).sample(pack, len(pack))


@pytest.mark.parametrize(
    "mix", ["random.shuffle(pack)", "pack = mixed(self, pack)", "shuffle(pack)"]
)
def test_check_reports_chance_as_just_that(mix):
    source = f'''
class Chancy(Lucie):
    @cards.action
    def redeal(self):
        """Shuffle."""
        pack = [card for fan in self.fans for card in fan]
        {mix}
        return self.but(fans=[pack[at : at + 3] for at in range(0, len(pack), 3)])
'''
    exec(source, names := globals() | {"shuffle": random.shuffle})
    (fault,) = cards.check(names["Chancy"]).faults
    assert fault.kind == "chance" and "'redeal' uses chance" in str(fault)


def test_a_sketch_builds_a_foundation_up_to_its_top_card():
    state = cards.sketch("game: la-belle-lucie\nfoundation1: 9S")
    assert state.foundations[0] == tuple(f"{rank}S" for rank in "A23456789")
    assert sorted(state.all_cards()) == sorted(state.pack)
    with pytest.raises(cards.ParseError, match="5♠ must lie under 9♠ in foundation 1"):
        cards.sketch("game: la-belle-lucie\nfoundation1: 9S\n1: 5S")
    sultan = cards.sketch("game: the-sultan\n1: 2C")
    assert (sultan.foundations[:2], sultan.sultan) == ((("KC", "AC", "2C"), ("AH",)), ("KH",))
    assert cards.sketch("game: babette\nking1: JD").kings[0] == ("KD", "QD", "JD")


def test_the_rule_for_the_deal_is_short_and_can_be_reworded():
    class Unworded(Lucie):
        deal_rule = ""

    assert Lucie.deal(1).rule("layout").text == Lucie.deal_rule
    assert "Fans: 17 of 3 cards and 1 of 1 card, face up." in Unworded.deal(1).rule("layout").text


def test_a_rule_may_deal_cards_face_down():
    state = Lucie.deal(1)
    assert state.put(state.fans[0], state.fans[0], face_down=2).visible().fans[0][:2] == (
        "??",
        "??",
    )


def test_remembered_answers_follow_a_function_that_is_defined_again():
    source = '''
def fits(move):
    return True
class Helped(cards.Patience):
    piles = cards.Piles(2, at=(0, 0), cards=26)
    @cards.carry(piles, to=piles)
    def packing(self, move):
        """As the function says."""
        return fits(move)
'''
    game = define("Helped", source)
    assert len(game.deal(1).legal_moves()) == 2
    names = game.packing.function.__globals__
    exec("OPEN = False\ndef fits(move): return OPEN", names)
    assert not game.deal(1).legal_moves()
    names["OPEN"] = True  # which only the new function reads
    assert len(game.deal(1).legal_moves()) == 2


def test_a_crossways_card_is_painted_on_its_side():
    upright, turned = (
        paint(Scene(120, 120, [Sprite("KH", 5, 5, turns=turns)]), 1) for turns in (0, 1)
    )
    assert turned.crop((2, 2, 114, 84)) == upright.crop((2, 2, 84, 114)).rotate(-90, expand=True)
