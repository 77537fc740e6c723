"""Slips that an author makes in a first game, and what the library says of them."""

import pytest

import cards
from cards.coach.reasons.general import Shows
from cards.table.layouts import lay_out

MILL = """
class Mill(cards.Patience):
    ranks, suits, packs = "A23", "CS", 2
    deal_rule = "Put an Ace in the centre."
    centre = cards.Pile(at=(3, 1), cards="AS")
    corners = cards.Piles(2, at=[(2, 0), (4, 2)], goal=True)
    wings = cards.Piles(3, at=(0, 3), cards=1)
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")

    @cards.carry([wings, corners], to=centre)
    def grinding(self, move):
        "The centre goes up."
        return move.card.rank == move.onto.rank % 3 + 1

    @cards.carry(wings, to=corners)
    def parking(self, move):
        "Any card goes to a corner."
        return True

    @cards.automatic
    def refill(self):
        "Wings are refilled."
        return self.turn("stock", to=[wing for wing in self.wings if not wing])
"""
WON = "\n    def won(self):\n        return not self.stock\n"
SUBCLASS = """
class Sub(Mill):
    @cards.carry("wings", to="corners")
    def parking(self, move):
        "No card goes to a corner."
        return False
"""


def mill(old="", new="", more=""):
    assert old in MILL
    exec(MILL.replace(old, new) + more, names := {"cards": cards})
    return names["Mill"]


def check(game):
    return cards.check(game, deals=1, moves=3)


def test_check_states_the_aim_and_whether_it_saw_a_win():
    assert "in 'centre' or 'corners'. A short search found a win" in str(check(mill()))
    stuck = mill('cards="AS")', 'cards="AS", goal=False)')
    assert "every card in 'corners'. A short search found no win" in str(check(stuck))


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"more": WON.replace("won", "win")}, "Nothing uses 'win'. If you meant 'won'"),
        ({"old": "deal_rule", "new": "deal_rules"}, "If you meant 'deal_rule'"),
        ({"more": WON.replace("return ", "")}, "'won' never returns"),
        ({"old": "return self.turn", "new": "self.turn"}, "'refill' never returns"),
        ({"old": "(wings, to", "new": "([wings, stock], to"}, "never take a card from 'stock'"),
    ],
)
def test_check_reads_slips_from_the_class(slip, words):
    (fault,) = check(mill(**slip)).faults
    assert words in fault.sentence


def test_a_helper_may_have_a_name_like_a_hook():
    assert check(mill("return True", "return not self.win()", WON.replace("won", "win"))).ok


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"more": "    pack = 2"}, "write packs = 2"),
        ({"old": "def grinding", "new": "def corners"}, "'corners' is defined twice in Mill"),
        ({"old": "def grinding", "new": "def parking"}, "'parking' is defined twice in Mill"),
        ({"more": "    def refill(self): pass"}, "'refill' is defined twice"),
        ({"more": "    wings = cards.Count(1)"}, "'wings' is defined twice"),
        ({"more": SUBCLASS.replace("parking", "wings")}, "'wings' is a rule of Sub"),
        ({"more": "class Sub(Mill):\n    def refill(self): pass"}, "needs @cards.automatic"),
    ],
)
def test_a_slip_is_named_when_the_class_is_defined(slip, words):
    with pytest.raises((TypeError, ValueError), match=words):
        mill(**slip)


def test_a_subclass_may_replace_a_rule():
    exec(MILL + SUBCLASS, names := {"cards": cards})
    assert "1>corner1" in names["Mill"].deal(1).legal_moves()
    assert "1>corner1" not in names["Sub"].deal(1).legal_moves()


def test_the_rules_give_the_packs_and_admit_an_unworded_aim():
    state = mill(more=WON).deal(1)
    assert state.rule("layout").text.startswith("Use 2 packs of")
    assert state.rule("end").text.startswith("The game is won when the table says so")
    assert "Give won() a docstring" in str(check(type(state)))


def test_a_list_may_name_cards():
    wings = mill("cards=1", 'cards=["3C 2S", 2, "3C"]').deal(1).wings
    assert (wings[0], len(wings[1]), wings[2]) == (("3C", "2S"), 2, ("3C",))


DEAL = """
    @cards.action(stock)
    def more(self):
        "Deal two cards on each wing."
        return self.turn("stock", to="wings", count=2, face_down=True)
"""


def test_cards_may_be_dealt_face_down_to_piles_by_name():
    state = mill(more=DEAL).deal(1)
    assert [(len(wing), len(wing.face_up)) for wing in state.step("more").wings] == [(3, 1)] * 3
    with pytest.raises(ValueError, match="one pile is needed here, not 3"):
        state.turn("wings", to="centre")
    with pytest.raises(ValueError, match="has no piles 'talon'"):
        state.turn("stock", to="talon")


def test_a_hint_counts_the_cards_that_turn_up():
    seen = mill(more=DEAL.replace(", face_down=True", "")).deal(1).visible()
    assert Shows(seen, (seen.legal_moves()[-1],)).words() == "turns up 6 of the 8 hidden cards"


def test_a_numbered_pile_has_its_name_on_the_table_and_in_moves():
    state = mill().deal(1)
    assert state.step("wing1>corner1") == state.step("1>corner1")
    assert "Wing 1" in [getattr(shape, "text", "") for shape in lay_out(state).shapes()]


@pytest.mark.parametrize("move", ["AS up", "1>F"])
def test_up_says_why_there_is_no_foundation(move):
    game = mill('"AS")\n    corners = cards.Piles(2, at=[(2, 0), (4, 2)], goal=True)',
                '"AS", goal=False)\n    corners = cards.Piles(2, at=(4, 2))')  # fmt: skip
    with pytest.raises(cards.ParseError, match="goal=True"):
        game.deal(1).step(move)


def test_a_lesson_rings_scattered_piles_one_by_one():
    table = cards.lesson(mill())[1]
    _, corners, wings, _ = table.versions
    assert corners.marks == ("corner1", "corner2: the corners")
    assert wings.marks == ("wings: the wings",)
    assert "out of play" not in corners.text
    assert "Next" not in table.text


def test_a_lesson_names_the_rule_that_raises():
    with pytest.raises(ValueError, match=r"AttributeError.*\(in parking, line 18\)"):
        cards.lesson(mill("return True", "return move.onto.rank"))
