"""Reads back what is said of a wrong move, and checks it against a search of the judge's own."""

import re
from itertools import pairwise, product, takewhile

from cards import CrissCross, goals
from cards.core.move import Carry, Discard
from tests.judge import table
from tests.judge.findings import FalseClaim, Finding, Phrases, require
from tests.judge.searching import NEVER, Search
from tests.judge.table import CLOSE, among, exposed, find, goes_up, in_line, lies, moved, mover
from tests.judge.words import CARD, CARDS, PLACE, cards_in, doings

CAUSES, VERDICTS = Phrases(), Phrases()
says = CAUSES.says
DOING = r"([A-Z][a-z]+ing\b.*?)"
SUBJECT = "(.+?)"  # a card, or a doing
SHAPE = re.compile(
    r"(?:It went wrong (\d+) moves? ago\. )?(.*?) ?((?:Now|Before that|That is \d+) [^.]*\.)?"
)
EASY = 600  # half the positions that the coach says it has tried, since its order differs


class Judge:
    """Of the tries at one exercise."""

    def __init__(self, exercise, positions=20_000):
        self.exercise = exercise
        self.start = table.marked(exercise.state)
        self.limit = NEVER if exercise.within is None else exercise.within
        self.search = Search(exercise.goal, exercise.barred, positions)
        self._burying = {}

    def search_burying(self, card):
        """A search among the positions in which that very card is never exposed."""
        if id(card) not in self._burying:
            usual = self.search
            self._burying[id(card)] = Search(
                usual.goal, usual.barred, usual.positions, lambda s: not among(card, exposed(s))
            )
        return self._burying[id(card)]

    def is_spoilt(self, moves):
        """True or False; None if there are too many positions to tell."""
        left = self.limit - len(moves)
        if left < 0 or self.exercise.barred in map(str, moves):
            return True
        least, most = self.search.distance(table.play(self.start, moves)[-1], left)
        if most != NEVER:
            return False
        return True if least == NEVER or least > left else None

    def judge(self, moves, mistake):
        """Check what `diagnose` said, even if nothing. Returns a Finding, or raises FalseClaim."""
        finding = self._read(moves, mistake) if mistake else Finding()
        spoilt = [self.is_spoilt(moves[: at + 1]) for at in range(len(moves))]
        if True in spoilt:
            first = spoilt.index(True)
            suspects = [at for at in range(first + 1) if spoilt[at] is not False]
            require(mistake, f"move {first + 1} spoils it, and nothing is said")
            require(mistake.index in suspects, f"it is move {first + 1} that spoils it")
        elif not mistake and None in spoilt:
            finding.unconfirmed.append("that nothing is spoilt")
        return finding

    def _read(self, moves, mistake):
        case = Case(self, moves, mistake)
        sentence, clue = mistake.sentence, self.exercise.clue
        if clue and sentence.endswith(f" {clue}"):
            require(mistake.index == 0, "the clue is for a wrong first move")
            sentence = sentence.removesuffix(f" {clue}")
        for card in cards_in(sentence):
            require(card in case.seen, f"{card.label} has not been seen")
        shape = SHAPE.fullmatch(sentence)
        require(shape, f"cannot read {sentence!r}")
        ago, cause, verdict = shape.groups()
        finding = case.finding
        if mistake.index is None:
            require(not ago and not cause, "a move is blamed, but there is no index")
            finding.kind = "no_one_move"
        else:
            since = len(moves) - 1 - mistake.index
            require(int(ago or 0) == since, f"{since} moves have been made since")
            finding.kind, finding.is_specific = CAUSES.judge(cause, case)
            is_barred = str(case.move) == self.exercise.barred
            require(finding.kind == "is_barred" or not is_barred, "the fault is that it is barred")
        if finding.kind != "is_barred" or verdict:
            finding.verdict, _ = VERDICTS.judge(verdict or "", case)
        if finding.is_specific and finding.kind not in ("is_barred", "names_an_obstacle"):
            case.is_more_than_a_spent_move()
        require(
            mistake.index is None or case.is_shortest() or self.exercise.goal is goals.won,
            "the line has a move that the goal does not need",
        )
        case.check_rings()
        return finding


class Case:
    """`before` and `after` are on either side of the wrong move, and `now` is after the last."""

    def __init__(self, judge, moves, mistake):
        self.exercise, self.search, self.mistake = judge.exercise, judge.search, mistake
        self.search_burying = judge.search_burying
        self.moves, index = moves, mistake.index or 0
        require(0 <= index < len(moves), "no such move was made")
        played = table.play(judge.start, moves)
        self.before, self.after, self.now = played[index], played[index + 1], played[-1]
        self.move = moves[index]
        self.card = mover(self.before, self.move)
        self.left, self.left_now = judge.limit - index - 1, judge.limit - len(moves)
        self.seen = [card for state in played for card in table.showing(state)]
        self.named = []  # the very cards that the cause is about
        self.finding = Finding()

        self.line = list(mistake.line)
        self.states = table.play(self.before, self.line)
        self.wishes = table.intents(self.states, self.line)
        require(self.exercise.goal(self.states[-1]), "the line does not reach the goal")
        require(len(self.line) <= self.left + 1, "the line is over the limit")
        require(self.exercise.barred not in map(str, self.line), "the line makes the barred move")

    def did(self, doing):
        require(doing in doings(self.before, self.move), f"{doing!r} is not the move that was made")

    def did_or_moved(self, subject):
        if not (self.card and subject == self.card.label):
            self.did(subject)

    def names(self, card, label, place):
        """A card is named where the wrong move left it."""
        is_named = card and card.label == label and lies(self.after, card) == place
        require(is_named, f"what stops the line is not about {label}{place}")
        require(among(card, self.seen), f"that {label} has not been seen")
        self.named.append(card)

    def first_stop(self):
        """The line's first move that cannot be made after the wrong one, and the position then."""
        state, wrong = self.after, table.intents([self.before], [self.move])[0]
        for wish in self.wishes:
            if move := wish.move_in(state):
                state = state.step(move)
            elif not is_same(wish, wrong):  # which has been made already
                return wish, state
        raise FalseClaim("nothing stops the line")

    def takes(self, state, moves, what, search=None):
        """The shortest way has just so many moves."""
        least, most = (search or self.search).distance(state, moves)
        require(most >= moves, f"{what}: there is a way in {most}")
        require(least <= moves, f"{what}: there is no way in {moves}")
        if least != most:
            self.finding.unconfirmed.append(what)

    def has_no_way(self, search, state, moves, what):
        least, most = search.distance(state, moves)
        require(most == NEVER, f"{what}: there is a way in {most}")
        if least != NEVER and least <= moves:
            self.finding.unconfirmed.append(what)

    def is_shortest(self):
        """The exercise's own answer will do, even if there is a shorter one."""
        answer = self.exercise.worked[1]
        is_answer = self.line == answer[-len(self.line) :]
        return is_answer or self.search.distance(self.before, len(self.line) - 1).most == NEVER

    def had_a_move_to_spare(self):
        return self.search.distance(self.before, self.left).most != NEVER

    def is_more_than_a_spent_move(self):
        if self.left != NEVER and not self.had_a_move_to_spare():
            least, most = self.search.distance(self.after, self.left + 1)
            require(most != self.left + 1, "the move was only spent, so nothing else is to blame")
            if least <= self.left + 1 < most:
                self.finding.unconfirmed.append("that it was more than a spent move")

    def check_rings(self):
        def ring(card):
            return card if among(card, self.seen) else "??", *find(self.now, card)

        rings = {tuple(placed) for placed in self.mistake.cards}
        due = {ring(card) for card in self.named if find(self.now, card)[0]}
        spare = {ring(card) for card in moved(self.before, self.move)}
        require(rings <= due | spare, "a ring is on a card that is not named")
        require(due <= rings, "a card that is named has no ring")


def is_same(wish, other):
    """The same move of the same card, wherever it starts from."""
    if not (wish.card and other.card):
        return set(wish.cards) == set(other.cards) and (wish.cards or wish.move == other.move)
    if wish.card is not other.card or wish.onto is not other.onto:
        return False
    are_piles = isinstance(wish.move.target, int) and isinstance(other.move.target, int)
    return are_piles or wish.move.target == other.move.target


# Any game


@says(rf"{DOING} is not allowed in this exercise\.")
def is_barred(case, doing):
    case.did(doing)
    require(str(case.move) == case.exercise.barred, "that move is allowed")


@says(rf"{DOING} spent a move that you could not spare\.", plain=True)
def spent_a_move(case, doing):
    case.did(doing)
    case.takes(case.after, case.left + 1, "the moves that the goal needs")
    case.finding.doubt(case.had_a_move_to_spare(), "there was a move to spare, so it did harm too")


@says(rf"{DOING} came too soon: it would have worked after (.+)\.")
def came_too_soon(case, doing, first):
    case.did(doing)
    wrong = table.intents([case.before], [case.move])[0]
    for count in range(1, min(len(case.line), 3)):
        each = [
            [words[0].lower() + words[1:] for words in doings(state, move)]
            for state, move in zip(case.states, case.line[:count], strict=False)
        ]
        if first in map(" and ".join, product(*each)):
            require(
                is_same(case.wishes[count], wrong), "the line does not go on with the same move"
            )
            return
    raise FalseClaim("the line does not begin with those moves")


@says(rf"{DOING} led away from the goal\.", plain=True)
def led_away(case, doing):
    case.did(doing)


# Games of piles


def covers(case, subject, card, label, place, state):
    case.did_or_moved(subject)
    case.names(card, label, place)
    require(among(card, exposed(case.before)), f"that {label} was not exposed")
    require(not among(card, exposed(case.after)), f"that {label} is not covered")
    require(not among(card, exposed(state)), f"that {label} is free again when it is wanted")
    if case.card:
        require(
            table.landing(case.before, case.move) is card, f"the move was not onto that {label}"
        )


@says(rf"{SUBJECT} covered {CARD}{PLACE}, which had still to (move|go to a foundation)\.")
def covered_a_mover(case, subject, label, place, errand):
    wish, state = case.first_stop()
    covers(case, subject, wish.card, label, place, state)
    require(errand == "move" or goes_up(wish.move), "the line does not send it up")


@says(
    f"{SUBJECT} covered {CARD}{PLACE}, "
    rf"which {CARD}{PLACE} was going to need as a landing place\."
)
def covered_a_landing_place(case, subject, label, place, other, other_place):
    wish, state = case.first_stop()
    covers(case, subject, wish.onto, label, place, state)
    case.names(wish.card, other, other_place)


def sent_up(case, label):
    require(goes_up(case.move) and case.card.label == label, f"{label} did not go up")


@says(rf"{CARD} went to a foundation, but {CARD}{PLACE} was going to need it as a landing place\.")
def sent_up_a_landing_place(case, label, other, place):
    sent_up(case, label)
    wish, _ = case.first_stop()
    case.names(wish.card, other, place)
    require(wish.onto is case.card, f"the line does not put it on that {label}")


@says(rf"{SUBJECT} filled the space that {CARD}{PLACE} was going to need\.")
def filled_a_space(case, subject, label, place):
    case.did_or_moved(subject)
    filled = set(table.spaces(case.before)) - set(table.spaces(case.after))
    require(filled, "no space was filled")
    wish, state = case.first_stop()
    case.names(wish.card, label, place)
    require(wish.move.target in filled and not wish.onto, "the line does not put it in that space")
    require(not table.spaces(state), "there is another space")


@says(rf"That {CARD} took the place on the foundation that the {CARD}{PLACE} needed\.")
def took_a_twins_place(case, label, twin, place):
    sent_up(case, label)
    wish, state = case.first_stop()
    case.names(wish.card, twin, place)
    require(wish.card == case.card and wish.card is not case.card, "that is not its twin")
    require(wish.move.target == case.move.target, "the line does not send the twin there")
    require(among(wish.card, exposed(state)), "the twin is covered")


@says(
    f"{DOING} brought the goal no nearer: you need to uncover "
    rf"(?:{CARD}|the face-down card){PLACE}, and {CARD} still lies on it\."
)
def names_an_obstacle(case, doing, label, place, cover_label):
    case.did(doing)

    def stacked(state):
        return [two for pile in table.piles(state).values() for two in pairwise(pile)]

    found = [
        (card, cover)
        for card, cover in stacked(case.after)
        if (card.label if among(card, case.seen) else None) == label
        and (lies(case.after, card), cover.label) == (place, cover_label)
        and among(cover, case.seen)
    ]
    require(found, f"{cover_label} does not lie on that card")
    require(len(found) == 1, "that fits both twins")
    [(card, cover)] = found
    lay = any(under is card and over is cover for under, over in stacked(case.before))
    require(lay, f"{cover_label} did not lie on it before")
    case.named += [card, cover]
    case.has_no_way(case.search_burying(card), case.before, case.left + 1, "that it is needed")
    case.has_no_way(case.search, case.after, len(case.line) - 1, "that the goal is no nearer")


@says(rf"{DOING} took the right card to the wrong place\.")
def went_to_the_wrong_place(case, doing):
    case.did(doing)
    require(case.card and case.wishes[0].card is case.card, "the line begins with another card")
    require(case.states[1] != case.after, "the line takes it to the same place")


# Criss Cross


def pair_named(case, labels):
    require(isinstance(case.before, CrissCross), "this game has no grid")
    named = cards_in(labels)
    cards = [card for card in case.before.grid.values() if card in named]
    require(len(cards) == len(named), "they are not on the grid")
    require(len({card.rank for card in cards}) == 1, "they are not of one rank")
    wanted = getattr(case.exercise.goal, "cards", ())
    require(not wanted or {*cards} & {*wanted}, "the goal is about other cards")
    case.named += cards
    return cards


def could_go_first(case, cards):
    require(in_line(case.before, cards), "they were not a pair")
    first = takewhile(lambda wish: isinstance(wish.move, Discard), case.wishes)
    require(
        any(set(wish.cards) == set(cards) for wish in first), "the line does not take them first"
    )


def share_a_row(state, cards):
    return len({cell[1] for cell, card in state.grid.items() if card in cards}) == 1


def never_go(case, cards):
    """The line discards them all, and after the wrong move no play discards any."""
    require(set(cards) <= set(case.states[-1].cards_out()), "the line does not discard them")
    search = Search(lambda s: set(cards) & set(s.cards_out()), positions=case.search.positions)
    case.has_no_way(search, case.after, NEVER, "that they never pair")


@says(rf"Closing up parted {CARDS}, which could have gone first\.")
def parted_a_pair(case, labels):
    case.did("Closing up")
    cards = pair_named(case, labels)
    could_go_first(case, cards)
    require(not in_line(case.after, cards), "they are still a pair")


@says(
    rf"{DOING} left {CARDS} in one row, and rows never pair\. No later move could put that right\."
)
def left_in_one_row(case, doing, labels):
    case.did(doing)
    cards = pair_named(case, labels)
    require(share_a_row(case.after, cards), "they do not share a row")
    require(not share_a_row(case.before, cards), "they shared a row before")
    never_go(case, cards)


@says(rf"{DOING} left no way to pair {CARDS}: they share a row, and rows never pair\.")
def kept_in_one_row(case, doing, labels):
    case.did(doing)
    cards = pair_named(case, labels)
    require(
        share_a_row(case.before, cards) and share_a_row(case.after, cards), "they are in two rows"
    )
    never_go(case, cards)


@says(rf"{DOING} left no way to pair {CARDS}\.")
def left_no_way_to_pair(case, doing, labels):
    case.did(doing)
    never_go(case, pair_named(case, labels))


@says(rf"{DOING} left no way to make another pair\.")
def left_no_pair(case, doing):
    case.did(doing)
    gone = len(case.after.cards_out())
    require(len(case.states[-1].cards_out()) > gone, "the line makes no other pair")
    search = Search(lambda s: len(s.cards_out()) > gone, positions=case.search.positions)
    case.has_no_way(search, case.after, NEVER, "that no pair can be made")


@says(rf"{DOING} ruled out any pair until the rows close up, and {CARDS} could have gone first\.")
def slid_before_a_pair(case, doing, labels):
    case.did(doing)
    require(isinstance(case.move, Carry), "it is not a slide")
    could_go_first(case, pair_named(case, labels))


@says(rf"{DOING} changed how the rows close up, so that {CARDS} miss each other\.")
def changed_the_closing(case, doing, labels):
    case.did(doing)
    cards = pair_named(case, labels)
    require(CLOSE in case.line and CLOSE in case.after.legal_moves(), "the rows do not close up")
    end = case.line.index(CLOSE) + 1
    require(in_line(case.states[end], cards), "they are not a pair once the line has closed up")
    states, _ = table.card_for_card(case.after, case.wishes[:end])
    require(set(cards) <= set(states[-1].grid.values()), "one of them has gone")
    require(not in_line(states[-1], cards), "they meet all the same")
    require(not in_line(case.after.step(CLOSE), cards), "they meet if the rows close up now")


# Verdicts


def is_certain(case, truth):
    require(case.mistake.is_certain == truth, f"is_certain should be {truth}")


@VERDICTS.says(r"Now it cannot be done(?: in (\d+) moves?)?\.")
def cannot_be_done(case, limit):
    is_certain(case, True)
    require(not limit or int(limit) == case.exercise.within, "that is not the limit")
    case.has_no_way(
        case.search, case.after, case.left if limit else NEVER, "that it cannot be done"
    )


@VERDICTS.says(r"Now the coach can find no way to the goal\.")
def no_way_found(case):
    is_certain(case, False)
    what = "that there is no way"
    quick = case.search.distance(case.now, case.left_now, EASY).most
    require(quick == NEVER, f"{what}: a short search finds one in {quick}")
    least, most = case.search.distance(case.now, case.left_now)
    case.finding.doubt(most != NEVER, "there is a way, which a longer search finds")
    if most == NEVER and least != NEVER and least <= case.left_now:
        case.finding.unconfirmed.append(what)


@VERDICTS.says(r"Before that it could be done in (\d+) moves?; from here it takes (\d+)\.")
def takes_longer(case, before, now):
    is_certain(case, False)
    require(int(now) > int(before), "the way has not grown")
    require(int(before) == len(case.line), f"the line has {len(case.line)} moves")
    case.takes(case.before, int(before), "the moves that it took before")
    case.takes(case.now, int(now), "the moves that it takes from here")


@VERDICTS.says(r"That is (\d+) moves?, and from the start it can be done in (\d+)\.")
def has_wandered(case, made, fewest):
    require(case.mistake.index is None, "a move is blamed")
    require(int(made) == len(case.moves), f"{len(case.moves)} moves were made")
    require(int(fewest) == len(case.line), f"the line has {len(case.line)} moves")
