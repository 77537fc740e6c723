"""The annotated games. Each question and note is read, phrase by phrase, against the rules.

A phrase in CLAIMS takes its cards and numbers from the words themselves. Every card and number in
a stop must fall in some phrase, so a new kind of statement needs a new claim.
"""

import re
from functools import cache
from typing import NamedTuple

import pytest

import cards
from cards.core.move import Carry, Discard
from cards.lessons.games import annotated_game
from tests.support import MAIN, click_move

annotated_game = cache(annotated_game)

NUMBERS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "seventeen": 17, "eighteen": 18, "twenty-one": 21,
}  # fmt: skip
LABEL = r"\b(?:10|[2-9AJQK])[♣♦♥♠]"
FIGURE = r"\b\d+\b(?![♣♦♥♠])"
SLOTS = {
    "card": rf"{LABEL}(?: in (?:column|pile) \d+)?",
    "cards": rf"{LABEL}(?:(?:, |,? and ){LABEL})+",
    "n": rf"{FIGURE}|(?<![\w-])(?:{'|'.join(NUMBERS)})\b",
    "cell": r"\b[a-e][1-5]\b",
    "way": "up|down",
}
# "One" is left out, being more often a pronoun than a number.
TOKEN = re.compile(
    rf"{LABEL}|{FIGURE}|{SLOTS['cell']}|\b(?:{'|'.join(list(NUMBERS)[1:])})\b", re.IGNORECASE
)
# Changes that happen to leave a sentence true: A♦ can go up as well as A♣, and so on.
STILL_TRUE = {"cisco": [(46, "A♦")], "crescent": [(6, "2♣"), (39, "7")]}
AHEAD = 12  # how many moves on a note may look


class Named(NamedTuple):
    label: str
    place: int | None = None

    def is_at(self, card, place):
        return card.label == self.label and self.place in (None, place)


def read_slot(kind, words):
    if kind == "card":
        label, *place = words.split()
        return Named(label, int(place[-1]) if place else None)
    if kind == "cards":
        return re.findall(LABEL, words)
    if kind == "n":
        return NUMBERS.get(words.lower()) or int(words)
    return words


def pile(state, number):
    return state.piles_in_play()[number - 1]


def top(state, number):
    return pile(state, number)[-1].label if pile(state, number) else None


def head(state, move):
    return pile(state, move.source)[-move.count]


def carries(state):
    return [move for move in state.legal_moves() if isinstance(move, Carry)]


def builds(state):
    return [move for move in carries(state) if isinstance(move.target, str)]


def moves_of(state, card):
    return [move for move in carries(state) if card.is_at(head(state, move), move.source)]


def way_of(move):
    return "up" if move.target == "F" else move.target


def onto(state, move):
    return top(state, move.target) if isinstance(move.target, int) else way_of(move)


def hidden(state):
    return sum(state.face_down)


def is_stuck(state, card):
    exposed = state.name == "cisco" or any(
        card.is_at(held[-1], n) for n, held in enumerate(state.piles_in_play(), 1) if held
    )
    return exposed and spots(state, card) and not moves_of(state, card)


def spots(state, card):
    """Each pile in which a card lies face up, and how far up it."""
    return [
        (number, at)
        for number, held in enumerate(state.visible().piles_in_play(), 1)
        for at, one in enumerate(held)
        if card.is_at(one, number)
    ]


def is_wanted(state, label):
    """Whether a foundation would take this card, if it were free."""
    card = next(card for card in state.all_cards() if card.label == label)
    if state.name == "cisco":
        return state.goes_up(card)
    return card.rank in (state.wanted("up", card.suit), state.wanted("down", card.suit))


def string_after(state, move):
    """How many cards can go up, one after another, thanks to this move."""
    others, state, size = set(builds(state)) - {move}, state.step(move), 1
    while more := [m for m in builds(state) if m not in others]:
        state, size = state.step(more[0]), size + 1
    return size


def can_gain(state):
    todo, reached = [state], {state}
    for now in todo:
        for move in carries(now):
            after = now.step(move)
            if move.target == "F" or hidden(after) < hidden(now):
                return True
            if after not in reached:
                reached.add(after)
                todo.append(after)
    return False


def pairs(state):
    return [[state.grid[cell].label for cell in pair.cells] for pair in state.pairs()]


def cell_of(state, label):
    return next((cell for cell, card in state.grid.items() if card.label == label), "??")


def closed_up(state):
    """The grid after closing up, for every choice of slides."""
    slid = (grid for move in carries(state) for grid in closed_up(state.step(move)))
    return [state.step("close"), *slid]


@cache
def can_win(state):
    return state.status == "won" or any(can_win(state.step(m)) for m in state.legal_moves())


class Reading:
    """A stop, read from left to right. The moves that it tells must come in the order told."""

    def __init__(self, game, at):
        self.states, self.moves = game.states[at:], game.history[at:]
        self.now, self.opening, self.past = self.states[0], game.opening, game.history[:at]
        self.told = []

    def tell(self, test):
        start = self.told[-1] + 1 if self.told else 0
        for at in range(start, min(AHEAD, len(self.moves))):
            if test(self.states[at], self.moves[at]):
                self.told.append(at)
                return True
        return False

    def goes(self, card, where):
        return self.tell(
            lambda state, move: (
                isinstance(move, Carry)
                and card.is_at(head(state, move), move.source)
                and onto(state, move) == where
            )
        )

    def goes_after(self, labels, way):
        """All but the last, which reads as a phrase of its own."""
        return all(self.goes(Named(label), way) for label in labels[:-1])

    @property
    def move(self):
        return self.moves[self.told[-1]]

    @property
    def before(self):
        return self.states[self.told[-1]]

    @property
    def after(self):
        return self.states[self.told[-1] + 1]

    @property
    def turned(self):
        return hidden(self.after) < hidden(self.before)

    def until(self, action):
        """How many moves come before the next such action."""
        return [str(move) for move in self.moves].index(action)

    def shows(self, action):
        return pairs(self.states[self.until(action) + 1])

    def rival(self):
        """The other move to the place where the stop's own move goes."""
        mine = self.moves[0]
        others = [m for m in carries(self.now) if m.target == mine.target and m != mine]
        [move] = [m for m in others if head(self.now, m).suit == head(self.now, mine).suit]
        return move

    def other_way(self):
        mine = self.moves[0]
        [move] = [m for m in builds(self.now) if m.source == mine.source and m != mine]
        return self.now.step(move)


def would_take(r, parent):
    """This card is covered now, and the game goes on to pack on it."""
    [(number, at)] = spots(r.now, parent)
    arrivals = [
        onto(state, move)
        for state, move in zip(r.states, r.moves[:AHEAD], strict=False)
        if isinstance(move, Carry) and move.target == number
    ]
    return at < len(pile(r.now, number)) - 1 and parent.label in arrivals


def lies_under(r, card, cover):
    return any(
        cover.is_at(above, number)
        for number, at in spots(r.now, card)
        for above in pile(r.now, number)[at + 1 : at + 2]
    )


def follows(r, card, then):
    first, second = (pile(r.now, n)[at] for c in (card, then) for n, at in spots(r.now, c))
    return (first.suit, first.rank + 1) == (second.suit, second.rank)


def meet(r, one, other):
    ways = [*moves_of(r.now, one), *moves_of(r.now, other)]
    return ways == [Carry(one.place, other.place), Carry(other.place, one.place)]


def slides(r, card, source, target):
    move = Carry(source, target)
    return r.tell(lambda state, m: m == move and state.grid[source].label == card.label)


def discarded(r, one, other):
    return r.tell(
        lambda state, move: (
            isinstance(move, Discard)
            and [state.grid[cell].label for cell in move.cells] == [one.label, other.label]
        )
    )


def are(found, n, labels):
    return len(found) == n and [label for pair in found for label in pair] == labels


CLAIMS = {
    # Where cards lie, and what could be done now
    "{card} can go on {card}": lambda r, card, parent: any(
        onto(r.now, move) == parent.label for move in moves_of(r.now, card)
    ),
    "{card} can go {way}": lambda r, card, way: way in map(way_of, moves_of(r.now, card)),
    "{card} fits both foundations": lambda r, card: (
        {"up", "down"} <= {move.target for move in moves_of(r.now, card)}
    ),
    "{card}(?: lies on (?:hidden cards|it), and|, which)? has nowhere to go": lambda r, card: (
        is_stuck(r.now, card)
    ),
    "{card} lies on (?:hidden cards|it)": lambda r, card: any(
        0 < at == r.now.face_down[number - 1] for number, at in spots(r.now, card)
    ),
    "{card}(?: is wanted, and it)? lies under {card}": lies_under,
    "{card} is wanted": lambda r, card: (
        spots(r.now, card)
        and is_wanted(r.now, card.label)
        and all(move.target not in ("F", "up", "down") for move in moves_of(r.now, card))
    ),
    "{card} is wanted, and {card} can follow it": follows,
    "{card} would take it": would_take,
    "should {card} and {card} meet": meet,
    "the hidden cards of column {n} has no move": lambda r, n: (
        r.now.face_down[n - 1]
        and r.moves[3].source == n
        and (n, len(r.now.face_up(n))) not in [(m.source, m.count) for m in carries(r.now)]
    ),
    "With {n} cards hidden": lambda r, n: hidden(r.now) == n,
    "Only {n} card is still hidden": lambda r, n: hidden(r.now) == n,
    "What is the quickest way to it": lambda r: (
        not hidden(r.states[2]) and all(hidden(r.now.step(m)) for m in r.now.legal_moves())
    ),
    "Nothing is hidden in the columns, and only {n} deal is left": lambda r, n: (
        (hidden(r.now), r.now.deals_left) == (0, n)
    ),
    "{n} cards have turned": lambda r, n: hidden(r.opening) - hidden(r.now) == n,
    "{n} cards can go to foundations": lambda r, n: len({m.source for m in builds(r.now)}) == n,
    "Nothing can go to a foundation": lambda r: not builds(r.now) and r.now.rotations,
    "Keep the last rotation": lambda r: r.now.rotations == 1,
    r"Deal\. Packets can still move, but no chain of moves turns a card or sends one up": (
        lambda r: r.tell(lambda _, m: str(m) == "deal") and carries(r.now) and not can_gain(r.now)
    ),
    r"Which has more behind it\? {card}": lambda r, card: (
        [max(builds(r.now), key=lambda move: string_after(r.now, move))] == moves_of(r.now, card)
    ),
    # What the game does next
    "{card} goes on {card}": lambda r, card, parent: r.goes(card, parent.label),
    "{card} go(?:es)? {way}": lambda r, card, way: r.goes(card, way),
    "{cards} go {way}": lambda r, labels, way: r.goes_after(labels, way),
    "{card} fills the space": lambda r, card: r.goes(card, None),
    "and uncovers {card}": lambda r, card: top(r.after, r.move.source) == card.label,
    "and turns a card": lambda r: r.turned,
    "and turns up {card}": lambda r, card: r.turned and top(r.after, r.move.source) == card.label,
    "and empties column {n}": lambda r, n: r.move.source == n and not pile(r.after, n),
    "with {n} cards on it": lambda r, n: r.move.count == n + 1,
    "from under it": lambda r: len({r.moves[at].source for at in r.told}) == 1,
    "further down that pile {card}": lambda r, card: spots(r.now, Named(card.label, r.move.source)),
    "goes up next": lambda r: r.told[-1] == r.told[-2] + 1,
    "within {n} more moves nothing is hidden under it": lambda r, n: (
        [bool(r.states[r.told[-1] + k].face_down[r.move.source - 1]) for k in (n, n + 1)]
        == [True, False]
    ),
    "{n} moves from now {card}": lambda r, n, card: card.is_at(head(r.states[n], r.moves[n]), None),
    "{n} cards in all go up before the deal": lambda r, n: (
        sum(move.target == "F" for move in r.moves[: r.until("deal")]) == n
    ),
    "a foundation is complete": lambda r: (
        len(r.after.foundation(r.move.target, head(r.before, r.move).suit)) == 13
    ),
    # What another move would have done
    "Not yet: {card} would have nowhere to go": lambda r, card: (
        moves_of(r.now, card) and is_stuck(r.now.step(Carry(r.moves[0].target, "down")), card)
    ),
    "After the other move, {card} would have nowhere to go": lambda r, card: (
        moves_of(r.now, card) and is_stuck(r.now.step(r.rival()), card)
    ),
    "Had its twin gone instead, it would have been left in their way": lambda r: (
        r.moves[0].source not in [move.source for move in builds(r.now.step(r.rival()))]
    ),
    "Its twin would uncover only {card}, which no foundation wants": lambda r, card: (
        top(r.now.step(r.rival()), r.rival().source) == card.label
        and not is_wanted(r.now, card.label)
    ),
    "it would have left {card} with no foundation to go to": lambda r, card: (
        top(r.other_way(), r.moves[0].source) == card.label
        and not is_wanted(r.other_way(), card.label)
    ),
    # Criss Cross
    "{n} pairs have gone": lambda r, n: len(r.now.gaps) == 2 * n,
    "{n} pairs? (?:is|are) showing": lambda r, n: len(pairs(r.now)) == n,
    "{n} cards are left": lambda r, n: len(r.now.grid) == n,
    "The stock is gone": lambda r: not r.now.stock,
    "A fresh grid": lambda r: str(r.past[-1]) == "refill",
    "{card} has slid already": lambda r, card: cell_of(r.now, card.label) in r.now.slid,
    "{card} and {card} share a row": lambda r, one, other: (
        cell_of(r.now, one.label)[1] == cell_of(r.now, other.label)[1] != "?" and one != other
    ),
    r"{card} and {card} go(?=[,.])": discarded,
    "from the ends of their column": lambda r: (
        [cell[1] for cell in r.move.cells] == ["1", "5"] and len({c[0] for c in r.move.cells}) == 1
    ),
    "along a diagonal": lambda r: len({cell[0] for cell in r.move.cells}) == 2,
    "{card} slides from {cell} to {cell}": slides,
    "Closing up now would show {n} pair": lambda r, n: len(pairs(r.now.step("close"))) == n,
    "Closing up now would part {card} and {card}": lambda r, one, other: (
        [one.label, other.label] in pairs(r.now)
        and not any({one.label, other.label} == {*pair} for pair in pairs(r.now.step("close")))
    ),
    "and leave no pair at all": lambda r: not pairs(r.now.step("close")),
    "Closing up then shows {card} and {card}": lambda r, one, other: (
        r.shows("close") == [[one.label, other.label]]
        and [one.label, other.label] not in pairs(r.now.step("close"))
    ),
    "Closing up then shows {n} pairs: {cards}": lambda r, *said: are(r.shows("close"), *said),
    "transposition then shows {n} pairs: {cards}": lambda r, *said: (
        are(r.shows("transpose"), *said) and r.until("transpose") == 2
    ),
    "With no slide it would show none": lambda r: not pairs(r.now.step("close").step("transpose")),
    "No single slide makes a pair": lambda r: (
        not any(pairs(r.now.step(move).step("close")) for move in carries(r.now))
    ),
    "No slide will leave a pair": lambda r: not any(map(pairs, closed_up(r.now))),
    "Only one move wins": lambda r: sum(can_win(r.now.step(m)) for m in r.now.legal_moves()) == 1,
    "Closing up at once can win too": lambda r: can_win(r.now.step("close")),
    "Closing up at once loses|so does closing up at once": lambda r: (
        not can_win(r.now.step("close"))
    ),
    "so does the other slide|After a slide you must close up, and here that loses": lambda r: (
        [can_win(r.now.step(move)) for move in carries(r.now) if move != r.moves[0]] == [False]
    ),
}


@cache
def pattern(phrase):
    return re.compile(phrase.format(**{k: f"({v})" for k, v in SLOTS.items()}), re.IGNORECASE)


def words(stop):
    return f"{stop.question} {stop.note}"


def untrue(game, at, text, length=None):
    """The first thing in a stop's words that is false or unchecked, if there is one."""
    found = [(m, phrase) for phrase in CLAIMS for m in pattern(phrase).finditer(text)]
    reading = Reading(game, at)
    for match, phrase in sorted(found, key=lambda one: (one[0].start(), one[0].end())):
        said = map(read_slot, re.findall(r"{(\w+)}", phrase), match.groups())
        try:
            if not CLAIMS[phrase](reading, *said):
                return f"false: {match[0]}"
        except (IndexError, ValueError):  # it names a card or a place that is not there
            return f"false: {match[0]}"
    for token in TOKEN.finditer(text):
        if not any(match.start() <= token.start() < match.end() for match, _ in found):
            return f"no claim covers {token[0]} in {text[token.start() :][:40]!r}"
    if length and reading.told[-1:] != [length - 1]:
        return f"the note does not cover {length} moves"
    return None if reading.told[:1] == [0] else "the note does not begin with the move made"


def altered(token):
    """Another card of the same rank, the next number, or the cell beside."""
    if token[-1] in "♣♦♥♠":
        return token[:-1] + "♦♥♠♣"["♣♦♥♠".index(token[-1])]
    if re.fullmatch(SLOTS["cell"], token):
        return "bcded"["abcde".index(token[0])] + token[1]
    return str(read_slot("n", token) + 1)


@pytest.mark.parametrize("name", MAIN)
def test_an_annotated_game_wins_and_every_stop_is_true_of_its_position(name):
    game, stops = annotated_game(name)
    assert (game.status, len(stops)) == ("won", 12)
    faults = {at: untrue(game, at, words(stop), stop.length) for at, stop in stops.items()}
    assert {at: fault for at, fault in faults.items() if fault} == {}


@pytest.mark.parametrize("name", MAIN)
def test_changing_any_card_or_number_in_a_stop_is_noticed(name):
    game, stops = annotated_game(name)
    missed = []
    for at, text in ((at, words(stop)) for at, stop in stops.items()):
        for token in TOKEN.finditer(text):
            wrong = text[: token.start()] + altered(token[0]) + text[token.end() :]
            if not untrue(game, at, wrong):
                missed.append((at, altered(token[0])))
    assert missed == STILL_TRUE.get(name, [])


def test_no_claim_has_lost_its_words():
    texts = [words(stop) for name in MAIN for stop in annotated_game(name)[1].values()]
    assert [phrase for phrase in CLAIMS if not any(map(pattern(phrase).search, texts))] == []


@pytest.mark.parametrize("name", MAIN)
def test_a_move_that_a_note_says_loses_is_proved_to(name):
    game, stops = annotated_game(name)
    for at, stop in stops.items():
        assert ("loses" in stop.note) == bool(stop.losing)
        for move in stop.losing.split():
            assert cards.solve(game.states[at].step(move), nodes=50_000).verdict == "unwinnable"


def test_the_criss_cross_game_takes_every_pair_first_as_its_chapter_advises():
    game, _ = annotated_game("criss-cross")
    for state, move in zip(game.states, game.history, strict=False):
        assert isinstance(move, Discard) or state.slid or not state.pairs()


def test_at_a_stop_the_reader_chooses_before_reading_why():
    replay = cards.annotated("criss-cross")
    last = max(replay.stops)
    replay.go(last)
    note = replay.stops[last].note
    assert note not in replay._page.value
    click_move(replay.board, "close")
    assert "Yours loses" in replay.caption
    assert (replay.index, note in replay._page.value) == (last, True)
    replay.next()
    assert replay.board.game.history == replay.moves[: last + 1]
