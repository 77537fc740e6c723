"""Reads a hint's reason back, and checks each claim by playing the moves."""

import re

from cards import Columns, IllegalMove
from cards.core.card import SUIT_NAMES
from cards.core.move import Discard
from cards.search.detours import replay

CARD = r"(\w+[♣♦♥♠])"
WHEN = r"(next|\w+ moves later)"


def piles(state):
    return state.columns if isinstance(state, Columns) else state.piles


def labels(cards):
    return sorted(card.label for card in cards)


def distance(when):
    word, words = when.split()[0], ["next", "two", "three", "four", "five", "six", "seven"]
    return words.index(word) + 1 if word in words else int(word)


def can_go_up(state, label):
    ups = (m for m in state.legal_moves() if getattr(m, "target", "") in ("F", "up", "down"))
    return any(state.report(move).moved[0].label == label for move in ups)


def check_reason(state, line, reason):
    if ahead := re.fullmatch(rf"prepares to move the {CARD} {WHEN}, and that (.*)", reason):
        at = distance(ahead[2])
        later = replay(state, line[:at])[-1]
        assert later.report(line[at]).moved[0].label == ahead[1]
        assert carried(state, line[1 : at + 1]) != carried(state.step(line[0]), line[1 : at + 1])
        return check_reason(later, line[at:], ahead[3])
    if win := re.fullmatch(r"(.*), on a line that wins in (\d+) moves", reason):
        assert replay(state, line[: int(win[2])])[-1].status == "won"
        reason = win[1]
    check = grid_claim if state.name == "criss-cross" else pile_claim
    splitter = r", and |, (?=on )" if state.name == "criss-cross" else " and "
    for claim in re.split(splitter, reason):
        assert check(state, line, claim), f"{line[0]} {claim}\n{state}"


def carried(state, line):
    try:
        states = replay(state, line)
    except IllegalMove:
        return None
    return [before.report(move).moved[0] for before, move in zip(states, line, strict=False)]


def pile_claim(state, line, claim):
    move, found = line[0], None
    after, step = state.step(move), state.report(move)
    card = step.moved[0] if step.moved else None

    def says(pattern):
        nonlocal found
        return (found := re.fullmatch(pattern, claim))

    if says(rf"(starts|builds) an? (\w+) foundation (with|up to|down to) the {CARD}"):
        way = {"with": ["F"], "up to": ["F", "up"], "down to": ["down"]}[found[3]]
        return move.target in way and (found[2], found[4]) == (SUIT_NAMES[card.suit], card.label)
    if says(r"turns up a face-down card in \w+ (\d+)"):
        return step.turned and move.source == int(found[1])
    if says(rf"frees the {CARD}, which (can start a foundation|the \w+ foundation is waiting for)"):
        return piles(after)[move.source - 1][-1].label == found[1] and can_go_up(after, found[1])
    if says(rf"uncovers the {CARD}"):
        return piles(after)[move.source - 1][-1].label == found[1]
    if says(r"empties column (\d+)"):
        return piles(state)[int(found[1]) - 1] and not piles(after)[int(found[1]) - 1]
    if says(rf"puts the {CARD} in sequence on the {CARD}"):
        return found.groups() == (card.label, piles(state)[move.target - 1][-1].label)
    if says(rf"fills the space in column (\d+) with the {CARD}"):
        at = int(found[1]) - 1
        return not piles(state)[at] and piles(after)[at][0].label == found[2]
    if says(rf"brings the {CARD} from the (waste|reserve) into column (\d+)"):
        source = found[2][0].upper()
        return (found[1], source, int(found[3])) == (card.label, move.source, move.target)
    if says(rf"lifts the {CARD} into the reserve"):
        return after.reserve[0].label == found[1]
    if says(rf"passes the {CARD} to the foundation that builds (\w+)"):
        return after.foundation(found[2], card.suit)[-1].label == found[1]
    if says(r"brings (\d+) cards? from the stock onto the (waste|columns)"):
        return len(step.dealt) == int(found[1]) and bool(after.waste) == (found[2] == "waste")
    if says(rf"brings up the {CARD}, which the \w+ foundation is waiting for"):
        return found[1] in labels(step.moved) and can_go_up(after, found[1])
    if says(r"brings the bottom card to the top in (\d+) piles?"):
        return len(step.moved) == int(found[1])
    if says(rf"brings the {CARD} round again, which can be played"):
        return any(
            then.waste[-1].label == found[1] and any(str(m)[0] == "W" for m in then.legal_moves())
            for then in replay(after, ["deal"] * after.deals_left)[1:]
        )
    return False


def grid_claim(state, line, claim):
    move, step = line[0], state.report(line[0])
    named = sorted(re.findall(CARD, claim))
    if claim.startswith("discards"):
        return isinstance(move, Discard) and named == labels(step.moved)
    if found := re.fullmatch(r"on a line that clears (\d+) cards this round", claim):
        end = replay(state, [then for then in line if str(then) != "refill"])[-1]
        return len(end.waste) - len(state.waste) == int(found[1])
    if found := re.fullmatch(rf"slides the {CARD} into row (\d)", claim):
        return found[1] in (
            getattr(c, "label", c) for c in state.step(move).rows[int(found[2]) - 1]
        )
    if found := re.search(rf"can go {WHEN}$", claim):
        at = distance(found[1])
        return named == labels(replay(state, line[:at])[-1].report(line[at]).moved)
    if found := re.fullmatch(r"starts a new round with (\d+) new cards?", claim):
        return len(step.dealt) == int(found[1])
    if claim == "on the way to a new round":
        return replay(state, line)[-1].round == state.round + 1
    return {"closes up the rows": "close", "opens phase 2": "transpose"}[claim] == str(move)
