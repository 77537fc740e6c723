"""Nothing that is typed is dropped or guessed at in silence."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cards
from cards.coach.games import advice_for
from tests.own_games import Elevens, Pyramid
from tests.support import MAIN, VARIANTS, variant_id, wander

CISCO = cards.deal("cisco", 7)
TWO_WAYS = cards.sketch("game: cisco\n1: AS 8H 8C\n2: 5D 8D\n3: 9C")
TWINS = cards.sketch("game: gargantua\nwaste: 8H\n1: 8H\n2: 9C")
GRID = cards.deal("criss-cross", 7)


def played(state, text):
    game = cards.Game(state)
    game.step_all(text)
    return " ".join(map(str, game.history))


def command(state, move):
    return advice_for(state.visible()).as_command(state.visible(), move)


@pytest.mark.parametrize(
    "text",
    [
        "(3>4) (3>F) deal",
        "(3>4, 3>F, deal)",
        "1. (3>4)\n2. (3>F)\n3. (deal)",
        "[3>4] [3>F] [deal]",
        "[\n'3>4',\n'3>F',\n'deal'\n]",
        "#1 3>4\n#2 3>F\n#3 deal",
        "#1 3>4 #2 3>F #3 deal",
        "1: 3>4\n2: 3>F\n3: deal",
        "1 - 3>4\n2 - 3>F\n3 - deal",
        "1\t3>4\n2\t3>F\n3\tdeal",
        "(1) 3>4 [2] 3>F 3)deal",
        "Move 1: 3>4\nMove 2 3>F\nStep 3. deal",
        "3 to 4. 3 to F. Deal.",
        "Move 3 to 4, move column 3 to the foundation and deal",
        "3>4: that frees the Ace. 3>F wins the Ace, deal",
        "(3>4 frees the Ace) (3>F) (deal)",
        "(not 5>6) 3>4 # then 3>F\n# 5>6\n3>F deal",
        "3>4 (3>F is next) 3>F: that helps ! ; deal",
        "#1: 3>4\n#2.3>F\n#3) deal",
        "#1 (3 to 4) #2 (3 to F) #3 (deal)",
        "3-4 3\u2013F deal",
        "- 3 - 4\n- 3 => F\n- deal a round",
        "# deal 7\n3>4 # so that 3>F is next\n3>F (not 5>6)\n# 7S on 8H\ndeal // at last",
        "3>4 (frees (at last) the Ace) 3>F (AH up) deal # deal a round",
        "3>4 # 2 more to go\n3>F // or 5>6\ndeal # as in exercise #2",
        "#1\n3>4\n#2 3>F # the Ace\n#3 deal (at last)",
        "1. (3>4) # the key\n(2) (3>F) # up\n3: (deal)",
        "(3>4 (the key)) (not 5>6) ((3>F) (deal)) # done",
    ],
)
def test_a_list_is_played(text):
    assert played(CISCO, text) == "3>4 3>F deal"


@pytest.mark.parametrize(
    ("state", "text", "moves"),
    [
        (GRID, "a1-c3, close up", "a1+c3 close"),
        (GRID, "1. QC, QD\n2. Close up the rows.", "a1+c3 close"),
        (cards.deal("crescent", 7), "11 to F. Rotate. (rotate again later)", "11>up rotate"),
        (CISCO, "(deal) (deal)", "deal deal"),
        (TWINS, "8H from the waste onto 9C", "W>2"),
        (TWINS, "8H from column 1 onto 9C", "1>2"),
        (TWO_WAYS, "1:2>3", "1:2>3"),
        (TWO_WAYS, "1. 2>3", "2>3"),
    ],
)
def test_each_game_has_its_words(state, text, moves):
    assert played(state, text) == moves


@pytest.mark.parametrize("step", [cards.Game.step, cards.Game.step_all])
@pytest.mark.parametrize("text", ["1: 2>3", "1 : 2 to 3", "1: 2-3"])
def test_a_number_that_could_be_a_packet_is_refused(step, text):
    with pytest.raises(cards.AmbiguousMove, match=r"could mean 1:2>3,? or 2>3"):
        step(cards.Game(TWO_WAYS), text)


@pytest.mark.parametrize(
    "text",
    [
        "3>4 (3>F) deal",
        "# 3>4\n# 3>F",
        "3>4\n# 2 (3>F)",
        "deal (deal)",
        "3>4 {AH up, deal}",
        "#1 3>4\n#2:3>F",
        "(3>4) (now 3>F)",
        "(3>4 looks good) 5>6",
        "3>4 # 2 3>F",
    ],
)
def test_a_comment_that_could_be_a_move_is_refused(text):
    with pytest.raises(cards.AmbiguousMove, match="could be a move or a comment"):
        played(CISCO, text)


@pytest.mark.parametrize("step", [cards.Game.step, cards.Game.step_all])
@pytest.mark.parametrize("more", ["deal", "3>F", "and AH up", "so move 3 to the foundation"])
@pytest.mark.parametrize("start", ["3>4 frees the Ace", "3>4: that helps"])
def test_a_remark_does_not_swallow_a_move(step, start, more):
    with pytest.raises(cards.AmbiguousMove, match="could be a move or part of a remark"):
        step(cards.Game(CISCO), f"{start} {more}")


@pytest.mark.parametrize(
    "text",
    [
        "(3>X) deal",
        "(3>4 for the Ace) deal",
        "3>4 deals twice",
        "3>4 is wrong",
        "3>4 deals a round",
        "3>4 aces go up",
        "3>4 frees the 2C, which is stuck, ace up",
        "3>4 frees " + "a " * 200,
        "3>4 frees the Ace, dael",
        "3>4 frees the Ace, which is stuck, dael a round",
        "3>4 deas a round",
        "3>4 ahs to foundation",
        "3>4 plus AH up, deal",
        "3>4 afterwards QS on KD",
        "3>4 frees AH to foundation",
        "#1 3>4\n#2 now AH up",
        "['banana', '3>4']",
        "3. 4. deal",
        "AH onto 2S in column 9",
    ],
)
def test_a_slip_is_not_passed_over(text):
    with pytest.raises(cards.ParseError):
        played(CISCO, text)


@pytest.mark.parametrize("move", ["ace up", "AH upp", "Ass nach oben", "dael"])
@pytest.mark.parametrize(
    "text",
    [
        "#1 3>4\n#2 {}\n#3 deal",
        "#1 3>4 #2 {} #3 deal",
        "#1 {}\n#2 deal",
        "3>4\n#7 {}",
        "#1 3>4\n#2{}",
        "#1 3>4\n#2, {}",
        "#1 3>4 # 2 {}",
        "#1 3>4 # good #2 {}",
        "3>4\n# 2. {}\ndeal",
        "3>4\n# Move 2: {}",
        "1. 3>4\n2. # {}\n3. deal",
        "# {}",
        "3>4 // {} // deal",
        "(3>4) ({})",
        "({}) (3>4)",
        "({}) deal",
        "(3>4) deal ({})",
        "{{3>4}} {{{}}}",
        "((3>4) ({}))",
        "1. 3>4\n2. ({})\n3. deal",
        "(1) 3>4 (2) ({})",
        "- 3>4\n- ({})",
        "3>4\n({})\ndeal",
        "3>4, ({}), deal",
        "3>4 then ({})",
    ],
)
def test_words_that_stand_where_a_move_should_are_never_a_comment(text, move):
    with pytest.raises(cards.ParseError, match=move.split()[0]):
        played(CISCO, text.format(move))


def test_a_pair_at_the_end_of_a_remark_is_not_dropped():
    with pytest.raises(cards.AmbiguousMove, match="QC and QD"):
        played(GRID, "e2+e4 plus QC and QD")


def test_a_bracketed_move_that_is_typed_twice_is_not_a_comment_on_itself():
    with pytest.raises(cards.IllegalMove):
        played(CISCO, "(3>4) (3>4) (deal)")


# Not the last variant: with three packs, the coach's words may fit two moves, which is refused.
@pytest.mark.parametrize("variant", [*VARIANTS[:-1], (Pyramid, {}), (Elevens, {})], ids=variant_id)
def test_the_coachs_words_for_any_move_are_that_move(variant):
    for state in wander(cards.deal(variant[0], 1, **variant[1]), 45).states[::3]:
        for move in state.legal_moves():
            assert state.read_move(words := command(state, move)) == move
            assert played(state, f"{words}: that helps.") == str(move)


@pytest.mark.parametrize("name", [*MAIN, *list(cards.FAMILY)[1:], Pyramid, Elevens])
def test_a_hints_own_sentence_is_played(name):
    game, hints = cards.Game(cards.deal(name, 7)), []
    while len(hints) < 25 and (hint := cards.hint(game)):
        hints.append(hint)
        assert game.state.read_move(hint.sentence) == hint.move
        assert game.step(str(hint)).move == hint.move
    for text in (" ".join(hint.sentence for hint in hints), "\n".join(map(str, hints))):
        assert played(game.opening, text) == " ".join(map(str, game.history))


REASONS = """wins the game
is the only move that you have
turns up one of the 45 hidden cards
turns up 3 of the 45 hidden cards
turns up 52 shuffled cards
leads to a win in 12 moves
is part of a plan in which 8♣ in pile 2 goes to a foundation 14 moves later
is part of a plan to turn up a face-down card in column 3 next
is part of a plan to empty column 3 two moves later
is part of a plan to pair 7♣ and 7♦ three moves later
clears 2 cards
frees the 2♣, which can go to foundation 1
makes a space in column 4, which K♠ can fill
lets 5♠ go to fan 3 next, which it cannot do now
is part of a plan in which 8♣ goes to foundation 2 two moves later
begins a plan that clears 4 cards in 9 moves
is the best that the coach has found by looking ahead
turns up a face-down card in column 3
frees the other A♠, which can start a foundation
frees the 2♣, which the clubs foundation is waiting for
empties pile 12
lets 2♣ in column 3 go to a foundation two moves later
lets you turn up a face-down card in column 5 next, by moving 9♦
lets 6♠ in column 4 move three moves later, which it cannot do now
loses no landing place, since nothing can be packed on an Ace
loses no landing place, since every card that could lie on it has gone up
takes it off 6♣, where it was out of sequence
brings other cards to the top, now that neither one move nor two will turn a card or send one up
lets 7♣, 7♦, 7♥ and 7♠ pair once the rows close up
keeps 7♥ and 7♠ from being parted when the rows close up
takes them while you can, since closing up now would part them
is all that you can do, with no pair showing
is the only pair, and you must take one to go on
ends the round in the way that the coach likes best for the refill
takes it out of the waste
brings the 9♦ round again, which can be played""".splitlines()


@pytest.mark.parametrize("reason", [*REASONS, "unblocks the third column"])
@pytest.mark.parametrize(("state", "moves"), [(CISCO, "3>4 deal"), (GRID, "a1+c3 close")])
def test_a_pasted_hint_is_read_whatever_its_verb(state, moves, reason):
    first, second = moves.split()
    for hint in ("{} " + reason, "{}: that " + reason + "."):
        assert str(state.read_move(hint.format(first))) == first
        for separator in ("\n", ", "):
            assert played(state, separator.join(map(hint.format, (first, second)))) == moves


@cache
def known(name, number):
    return wander(cards.deal(name, number), 8, number)


SPELLINGS = [
    lambda state, move: str(move),
    lambda state, move: str(move).replace(">", " to ").replace("+", " and "),
    lambda state, move: str(move).replace(">", "-").replace("+", ", "),
    lambda state, move: str(move).replace(">", " -> ").replace(":", ": "),
    lambda state, move: f"Move {move}".upper(),
    command,
    lambda state, move: f"{command(state, move)}: that lets 6♠ move next, which it cannot do now.",
    lambda state, move: f"{move} takes it off 6♣, where it was out of sequence",
    lambda state, move: f"{command(state, move)}: that empties column 3",
]
LABELS = ["", "", "{}. ", "{})", "{}: ", "#{} ", "({}) ", "[{}] ", "{} - ", "Move {}: ", "- "]
WRAPS = ["{}", "{}", "{}", "({})", "[{}]", "{{{}}}", "'{}'", "{}.", "{} (a good one)"]
PARTINGS = [" ", "\n", "\r\n", ", ", "; ", " then ", "  # so far so good\n"]
styles = st.tuples(*map(st.sampled_from, (SPELLINGS, LABELS, WRAPS, PARTINGS)))


@settings(max_examples=400)
@given(
    st.sampled_from([*MAIN, "klondike"]),
    st.integers(1, 6),
    st.lists(styles, min_size=1, max_size=3),
)
def test_a_decorated_list_is_the_same_game_or_is_refused(name, number, chosen):
    game, text = known(name, number), ""
    for at, (state, move) in enumerate(zip(game.states, game.history, strict=False)):
        spell, label, wrap, parting = chosen[at % len(chosen)]
        text += label.format(at + 1) + wrap.format(spell(state, move)) + parting
    try:
        moves = played(game.opening, text)
    except (cards.ParseError, cards.IllegalMove):
        return
    assert moves == " ".join(map(str, game.history)), text


@pytest.mark.parametrize("name", [*MAIN, "klondike"])
@pytest.mark.parametrize("label", [label for label in LABELS[1:] if label not in ("{}: ", "{} - ")])
def test_a_list_in_one_style_is_never_refused(name, label):
    game = known(name, 1)
    for spell, wrap in product(SPELLINGS[:3], WRAPS[2:]):
        steps = enumerate(zip(game.states, game.history, strict=False), 1)
        text = "\n".join(label.format(at) + wrap.format(spell(*step)) for at, step in steps)
        assert played(game.opening, text) == " ".join(map(str, game.history)), text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("draw: 3\ngame: klondike\ndeal: 7", "line 1: draw is an option.*options: draw=3"),
        ("draw=3\ngame: klondike\ndeal: 7", "line 1: draw is an option"),
        ("Refill: rows\ngame: criss-cross\ndeal: 7", "line 1: refill is an option"),
        ("options: draw 3\ngame: klondike\ndeal: 7", "name=value"),
        ("options: draw=3\ngame: klondike\noptions: back=true", "given already"),
        ("game: klondike\noptions: draw=3 draw=1", "given twice"),
        ("deal: 8\ngame: cisco\ndeal: 7", "given already"),
        ("phase: 2\ngame: criss-cross\ndeal: 7", "'stock:' is missing"),
        ("game: cisco\ndeal: #7", "a deal number"),
        ("1: AX 8X\n2: 9C\ngame: cisco", "line 1: 'AX' is not a card"),
    ],
)
def test_a_line_of_a_position_is_not_passed_over(text, words):
    with pytest.raises(cards.ParseError, match=words):
        cards.sketch(text)


@pytest.mark.parametrize(
    "title", ["Week: 3", "Puzzle 3", "Deal 7", "Number 7", "Gran asks", "Opening moves"]
)
@pytest.mark.parametrize("name", [*MAIN, "klondike", "pyramid"])
def test_a_title_is_still_a_title(title, name):
    assert cards.parse(f"{title}\ngame: {name}\ndeal: 7") == cards.deal(name, 7)


def test_cards_that_are_run_together_are_read_above_the_game_line_too():
    assert cards.sketch("1: A♠8♥\n2: 9♣\ngame: cisco").columns[:2] == (("AS", "8H"), ("9C",))


@pytest.mark.parametrize("parting", ["\t", ",", ";"])
@pytest.mark.parametrize("colon", ["", ":"])
def test_an_empty_cell_in_the_grid_is_refused_and_padding_is_not(parting, colon):
    def sheet(state):
        return (
            str(state).replace(":", colon).replace(" ", parting).replace("\n", parting * 2 + "\n")
        )

    gappy = GRID.step("a1+c3")
    for state in (gappy, gappy.step("close")):
        assert cards.parse(sheet(state)) == state
    for row, parts in ((1, sheet(gappy).split("--", 1)), (3, sheet(gappy).rsplit("--", 1))):
        with pytest.raises(cards.ParseError, match=f"empty cell could be a gap.*row {row}"):
            cards.parse("".join(parts))


@pytest.mark.parametrize("line", ["draw: 3 cards", "option: draw=3", "options draw=3"])
def test_an_option_in_other_words_is_no_title(line):
    with pytest.raises(cards.ParseError, match="write 'options: draw=3'"):
        cards.parse(f"{line}\ngame: klondike\ndeal: 7")
