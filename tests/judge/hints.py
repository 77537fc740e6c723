"""Reads a hint back, and checks each claim in it by playing moves."""

from collections import Counter

from cards import Cisco, Columns, CrissCross
from cards.core.card import PACK
from cards.core.move import Action, Carry, Discard
from tests.judge import table
from tests.judge.findings import Finding, Phrases, require
from tests.judge.table import CLOSE, among, exposed, goes_up, in_line, moved, mover, piles, showing
from tests.judge.words import CARD, CARDS, PLACE, SUITS, WHEN, cards_in, moves_later, orders

CLAUSES = Phrases()
says = CLAUSES.says


class Case:
    """`before` and `after` are on either side of the hinted move."""

    def __init__(self, state, line):
        self.line, self.move = list(line), line[0]
        self.states = table.play(table.marked(state), line)
        self.before, self.after = self.states[:2]
        self.card = mover(self.before, self.move)
        self.seen = showing(self.before)
        self.finding = Finding()

    def without_it(self, end=None):
        """The rest of the line, card for card, with the hinted move left out."""
        return table.card_for_card(self.before, table.intents(self.states, self.line)[1:end])

    def last_mover(self, label):
        card = mover(self.states[-2], self.line[-1])
        require(card and card.label == label, f"the line does not end by moving {label}")
        is_back = str(self.line[-1].source).startswith(table.FOUNDATIONS)
        require(is_back or among(card, self.seen), f"that {label} cannot be seen")
        return card

    def ends(self, when):
        require(moves_later(when) == len(self.line) - 1, f"the line does not end {when}")

    def soon(self, does, depth):
        """One or two moves of cards that do something now, and need no hidden card."""
        for first in carries(self.before):
            then = self.before.step(first)
            if does(self.before, first, then):
                return str(first)
            for second in carries(then) if depth > 1 else ():
                used = (mover(then, second), table.landing(then, second))
                if all(self.is_known(card) for card in used) and does(
                    then, second, then.step(second)
                ):
                    return f"{first} {second}"
        return ""

    def is_known(self, card):
        return among(card, self.seen) or not among(card, self.before.all_cards())


def judge_hint(state, sentence, line, said=()):
    """Returns a Finding, or raises FalseClaim. `said` holds the game's earlier hints."""
    require(list(said[-2:]) != [sentence] * 2, "it is said three times running")
    require(line, "there is no line")
    case = Case(state, line)
    order, that, clause = sentence.partition(": that ")
    require(that and clause.endswith("."), f"cannot read {sentence!r}")
    require(
        order in orders(case.before, case.move), f"the line starts with another move, {line[0]}"
    )
    for card in cards_in(sentence):
        require(card in case.seen, f"{card.label} cannot be seen")
    finding = case.finding
    finding.kind, finding.is_specific = CLAUSES.judge(clause[:-1], case)
    others = (move for move in carries(state) if state.step(move) != case.after)
    is_twins = isinstance(getattr(case.move, "source", None), int) and table.has_piles(state)
    require(
        not is_twins or all(order not in orders(state, m) for m in others), "it fits a twin too"
    )
    return finding


def carries(state):
    return [move for move in state.legal_moves() if isinstance(move, Carry)]


def turns(before, after, place=None):
    """Whether a hidden card has come to the top of a pile, or of any."""
    tops = [pile[-1] for at, pile in piles(after).items() if pile and place in (at, None)]
    return any(among(top, before.all_cards()) and not among(top, showing(before)) for top in tops)


def empties(before, after, place):
    return set(table.spaces(after)) == {*table.spaces(before), place} and piles(before)[place]


def pile_named(case, noun, number):
    is_there = table.has_piles(case.before) and int(number) in piles(case.before)
    require(is_there and noun == table.noun(case.before), f"there is no {noun} {number}")
    return int(number)


def only_move(case):
    require(case.before.legal_moves() == [case.move], "there is another move")


# Any game


@says("wins the game")
def wins(case):
    require(case.after.status == "won", "the game is not won")


@says("is the only move that you have")
def is_forced(case):
    only_move(case)


@says(r"leads to a win in (\d+) moves?", plain=True)
def leads_to_a_win(case, moves):
    require(len(case.line) == int(moves), f"the line has {len(case.line)} moves")
    require(case.states[-1].status == "won", "the line does not win")
    require(len(case.line) <= 12, "that is too far off to be a reason")


@says("is the best that the coach has found by looking ahead", plain=True)
def is_best_found(case):
    """It claims nothing of the cards."""


# Games of piles


@says(r"turns up a face-down card in (column|pile) (\d+)")
def turns_up(case, noun, number):
    require(
        turns(case.before, case.after, pile_named(case, noun, number)), "no card turns up there"
    )


@says(
    rf"frees the (other )?{CARD}, "
    r"which (?:the (\w+) foundation is waiting for|can start a foundation)"
)
def frees(case, other, label, suit):
    onto = table.landing(case.before, case.move)
    require(
        bool(other) == bool(onto and onto.label == label), "it is not clear which twin is freed"
    )
    covered = [card for card in case.seen if not among(card, exposed(case.before))]
    freed = [c for c in exposed(case.after) if c.label == label and among(c, covered)]
    require(freed, f"no {label} that can be seen is uncovered")
    rising = [mover(case.after, move) for move in carries(case.after) if goes_up(move)]
    require(any(among(card, rising) for card in freed), f"{label} cannot go up")
    starts = freed[0].rank == 1 and isinstance(case.before, Cisco | Columns)
    require(SUITS.get(suit) == freed[0].suit if suit else starts, "that is not its foundation")


@says(r"empties (column|pile) (\d+)")
def empties_a_column(case, noun, number):
    require(
        empties(case.before, case.after, pile_named(case, noun, number)), "no space is gained there"
    )


def lets(case, when, does):
    """The line ends by doing something that cannot be done now, and needs the hinted move."""
    case.ends(when)
    require(
        does(case.states[-2], case.line[-1], case.states[-1]), "the line's last move does not do it"
    )
    quicker = case.soon(does, min(len(case.line) - 1, 2))
    require(not quicker, f"it can be done already, by {quicker}")
    states, moves = case.without_it()
    require(
        not any(map(does, states, moves, states[1:])), "the line does it without the hinted move"
    )


@says(f"lets {CARD}{PLACE} go to a foundation {WHEN}")
def lets_a_card_go_up(case, label, place, when):
    require(table.lies(case.before, case.last_mover(label)) == place, f"that {label} is elsewhere")
    lets(case, when, lambda state, move, _: goes_up(move) and mover(state, move).label == label)


@says(rf"lets you turn up a face-down card in (column|pile) (\d+) {WHEN}, by moving {CARD}")
def lets_a_card_turn_up(case, noun, number, when, label):
    place = pile_named(case, noun, number)
    case.last_mover(label)
    lets(case, when, lambda before, _, after: turns(before, after, place))


@says(rf"lets you empty (column|pile) (\d+) {WHEN}, by moving {CARD}")
def lets_a_column_empty(case, noun, number, when, label):
    place = pile_named(case, noun, number)
    case.last_mover(label)
    require(piles(case.before)[place], "it is empty already")
    lets(case, when, lambda before, _, after: empties(before, after, place))


def plans(case, when, does):
    """The line ends by doing something, and gains nothing between its first move and its last."""
    case.ends(when)
    steps = [*zip(case.states, case.line, case.states[1:], strict=False)]
    require(does(*steps[-1]), "the line's last move does not do it")
    is_gain = (goes_up(m) or isinstance(m, Discard) or turns(a, b) for a, m, b in steps[1:-1])
    require(not any(is_gain), "the plan achieves something else first")


@says(f"is part of a plan in which {CARD}{PLACE} goes to a foundation {WHEN}", plain=True)
def plans_to_send_up(case, label, place, when):
    require(table.lies(case.before, case.last_mover(label)) == place, f"that {label} is elsewhere")
    plans(case, when, lambda before, move, after: goes_up(move))


@says(
    rf"is part of a plan to (turn up a face-down card in|empty) (column|pile) (\d+) {WHEN}",
    plain=True,
)
def plans_to_dig(case, what, noun, number, when):
    place, does = pile_named(case, noun, number), empties if what == "empty" else turns
    plans(case, when, lambda before, _, after: does(before, after, place))


@says(f"lets {CARD}{PLACE} move {WHEN}, which it cannot do now")
def lets_a_card_move(case, label, place, when):
    card = case.last_mover(label)
    require(table.lies(case.before, card) == place, f"that {label} is elsewhere")
    case.ends(when)
    now = [mover(case.before, move) for move in carries(case.before)]
    require(not among(card, now), f"{label} is not stuck")
    require(not among(card, map(mover, *case.without_it())), "it moves without the hinted move")


@says(
    "loses no landing place, since "
    "(?:every card that could lie on it has gone up|(nothing can be packed on an Ace))"
)
def loses_no_landing_place(case, ace):
    require(goes_up(case.move), "no card goes up")
    children = [card for card in PACK if table.fits(case.before, card, case.card)]
    require(not ace or (case.card.rank == 1 and not children), "a card can be packed on it")
    in_play = Counter(case.before.all_cards()) - Counter(case.before.cards_out())
    require(not any(in_play[card] for card in children), "a card in play could lie on it")


@says(f"takes it off {CARD}, where it was out of sequence")
def tidies(case, label):
    place, height = table.find(case.before, case.card)
    require(isinstance(place, int) and height, "it lay on no card")
    under = piles(case.before)[place][height - 1]
    require(under.label == label and among(under, case.seen), f"it did not lie on {label}")
    require(not table.fits(case.before, case.card, under), "it was in sequence")
    require(isinstance(case.move.target, int), "it does not go to a pile")


@says(
    "brings other cards to the top, now that neither one move nor two will "
    "(?:(turn a card) or send one up|send a card to a foundation)"
)
def brings_other_cards(case, turning):
    is_new = any(not among(card, exposed(case.before)) for card in exposed(case.after))
    require(isinstance(case.move, Action) and is_new, "no other cards come to the top")
    gain = case.soon(lambda a, move, b: goes_up(move) or (turning and turns(a, b)), 2)
    require(not gain, f"there is a gain, by {gain}")


# Games with a waste or a reserve, and a reader's own


@says(r"turns up (?:the last hidden card|(one|\d+) of the (\d+) hidden cards)")
def shows_a_card(case, cards, hidden):
    unseen = len([*case.before.all_cards()]) - len(case.seen)
    # A card may turn up as its twin is hidden, so twins are told apart by their packs.
    before, after = (Counter((c, c.pack) for c in at) for at in (case.seen, showing(case.after)))
    new = (after - before).total()
    require(new, "no hidden card shows")
    # An automatic rule may go on to turn more, which a player cannot foresee.
    require(new >= (int(cards) if cards and cards != "one" else 1), f"only {new} turn up")
    require(unseen == int(hidden or 1), f"{unseen} are hidden")


@says(r"turns up (\d+) shuffled cards?")
def shows_shuffled_cards(case, cards):
    require(case.before.knows_shuffles, "nothing is shuffled")
    require(len(showing(case.after)) >= int(cards), "fewer cards show")


@says("takes it out of the (waste|reserve)")
def takes_it_out(case, pile):
    require(case.card and case.move.source == pile[0].upper(), f"it was not in the {pile}")


@says(f"brings the {CARD} round again, which can be played")
def brings_round(case, label):
    case.last_mover(label)
    draws = ["deal"] * (len(case.line) - 2)
    require([*map(str, case.line[:-1])] == ["redeal", *draws], "the line does not redeal and draw")
    require(case.line[-1].source == "W", f"that {label} is not from the waste")


def cleared(before, after):
    return len(after.cards_out()) - len(before.cards_out())


@says(r"clears (\d+) cards?")
def clears(case, cards):
    gone = cleared(case.before, case.after)
    require(gone == int(cards), f"it clears {gone}")


@says(r"begins a plan that clears (\d+) cards? in (\d+) moves?", plain=True)
def begins_a_plan(case, cards, moves):
    require(len(case.line) == int(moves), f"the line has {len(case.line)} moves")
    gone = cleared(case.before, case.states[-1])
    require(gone == int(cards), f"the line clears {gone}")
    require(cleared(*case.states[-2:]), "the plan counts moves after its last gain")


def ends_in(case, label, pile):
    """The line ends by taking that card to the pile of that name. Gives whether it goes up."""
    case.last_mover(label)
    slot = case.before.at(case.line[-1].target).slot
    require(pile.removeprefix("the ") == slot.title, f"{label} does not go to {pile}")
    return slot.is_goal


def is_stuck(case, label):
    now = [mover(case.before, move).label for move in carries(case.before)]
    require(len(case.line) == 2 and label not in now, f"{label} is not stuck")


@says(f"frees the {CARD}, which can go to (.+)")
def frees_for_a_goal(case, label, pile):
    require(ends_in(case, label, pile), f"{label} cannot go up")
    require(case.move.source == case.line[1].source, f"{label} is not uncovered")
    is_stuck(case, label)


@says(f"makes a space in (.+), which {CARD} can fill")
def makes_a_space(case, pile, label):
    ends_in(case, label, pile)
    before, after = (sum(not p for p in s.piles_in_play()) for s in (case.before, case.after))
    require(after > before and not case.after.at(case.line[1].target), "no space is gained there")


@says(f"lets {CARD} go to (.+) next, which it cannot do now")
def lets_a_card_go(case, label, pile):
    ends_in(case, label, pile)
    is_stuck(case, label)


@says(f"is part of a plan in which {CARD} goes to (.+?) {WHEN}", plain=True)
def plans_to_send(case, label, pile, when):
    case.ends(when)
    require(ends_in(case, label, pile), f"{label} does not go up")


@says(f"is part of a plan to bring new cards into sight {WHEN}", plain=True)
def plans_to_show(case, when):
    case.ends(when)
    last = case.states[-2].visible().step(case.line[-1])
    require(last.place_to_name(), "no hidden card shows")


# Criss Cross


def of_one_rank(case, labels):
    cards = cards_in(labels)
    require(isinstance(case.before, CrissCross), "this game has no grid")
    require(len({card.rank for card in cards}) == 1, "they are not of one rank")
    require(len(set(cards)) == len(cards), "a card is named twice")
    return cards


def closed_up(state):
    require(CLOSE in state.legal_moves(), "the rows cannot be closed up")
    return state.step(CLOSE)


@says(f"lets {CARDS} pair (?:{WHEN}|once the rows close up)")
def lets_a_pair_form(case, labels, when):
    cards = of_one_rank(case, labels)
    require(not table.any_in_line(case.before, cards), "they are in line already")
    last = case.line[-1]
    is_theirs = isinstance(last, Discard) and set(moved(case.states[-2], last)) == set(cards)
    require(is_theirs, "the line does not end by discarding them")
    if when:
        case.ends(when)
    else:
        require(in_line(closed_up(case.after), cards), "closing up does not pair them")
    states, _ = case.without_it(-1)
    require(not in_line(states[-1], cards), "they pair without the hinted move")
    if case.move != CLOSE and case.before.is_open:
        require(not in_line(closed_up(case.before), cards), "closing up at once pairs them too")


@says(f"is part of a plan to pair {CARDS} {WHEN}", plain=True)
def plans_to_pair(case, labels, when):
    cards = set(of_one_rank(case, labels))
    plans(case, when, lambda state, m, _: isinstance(m, Discard) and {*moved(state, m)} == cards)


@says(f"keeps {CARDS} from being parted when the rows close up")
def keeps_a_pair(case, labels):
    cards = of_one_rank(case, labels)
    require(in_line(case.before, cards), "they are not in line now")
    require(not in_line(closed_up(case.before), cards), "closing up would not part them")
    require(in_line(closed_up(case.after), cards), "they are parted all the same")


@says("takes them while you can, since closing up now would part them")
def takes_them_in_time(case):
    require(isinstance(case.move, Discard), "nothing is taken")
    cards = moved(case.before, case.move)
    require(not in_line(closed_up(case.before), cards), "closing up would not part them")


@says("is the only pair, and you must take one to go on")
def is_the_only_pair(case):
    require(isinstance(case.move, Discard), "it is not a pair")
    only_move(case)


@says("is all that you can do, with no pair showing")
def is_all_there_is(case):
    only_move(case)
    require(not table.any_in_line(case.before, case.before.grid.values()), "a pair is showing")


@says("ends the round in the way that the coach likes best for the refill", plain=True)
def ends_the_round(case):
    require(str(case.line[-1]) == "refill", "the line does not end in the refill")
    require(not any(isinstance(move, Discard) for move in case.line[1:]), "the line discards again")
