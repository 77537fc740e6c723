"""The English for cards, numbers and moves."""

import re
from itertools import permutations

from cards import Card, Cisco, Columns, Crescent, CrissCross
from cards.core.move import Action, Discard
from tests.judge.findings import require
from tests.judge.table import FOUNDATIONS, has_piles, landing, moved, mover, noun, piles

LABEL = r"(?:10|[2-9AJQK])[♣♦♥♠]"
CARD = f"({LABEL})"
CARDS = f"({LABEL}(?:, {LABEL})* and {LABEL})"
PLACE = r"((?: in (?:column|pile) \d+)?)"
WHEN = r"(next|\w+ moves later)"

SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
NUMBERS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve"),
)
GERUNDS = {
    "Close": "Closing",
    "Deal": "Dealing",
    "Discard": "Discarding",
    "Draw": "Drawing",
    "Move": "Moving",
    "Redeal": "Redealing",
    "Refill": "Refilling",
    "Rotate": "Rotating",
    "Slide": "Sliding",
    "Transpose": "Transposing",
}


def cards_in(words):
    signs = str.maketrans("♣♦♥♠", "CDHS")
    return [Card(label.replace("10", "T").translate(signs)) for label in re.findall(LABEL, words)]


def number(word):
    require(word.isdigit() or word in NUMBERS, f"cannot read the number {word!r}")
    return int(word) if word.isdigit() else NUMBERS.index(word)


def moves_later(when):
    return 1 if when == "next" else number(when.split()[0])


def counted(how_many, thing):
    return f"{how_many} {thing}{'' if how_many == 1 else 's'}"


def orders(state, move):
    """Every true way to tell a reader to make a move."""
    if isinstance(move, Action):
        return _action(state, move)
    if isinstance(move, Discard):
        labels = [card.label for card in moved(state, move)]
        return {f"Discard {', '.join(rest)} and {last}" for *rest, last in permutations(labels)}
    card = mover(state, move).label
    if isinstance(state, CrissCross):
        return {f"Slide {card} to {move.target}"}
    if not has_piles(state):
        return {f"Move {card} to {the}{state.at(move.target).slot.title}" for the in ("", "the ")}
    if move.target == "F":
        where = "to a foundation"
    elif move.target in FOUNDATIONS:
        where = f"to the foundation that builds {move.target}"
    elif move.target == "R":
        where = "into the reserve"
    else:
        onto = landing(state, move)
        where = f"onto {onto.label}" if onto else "into the space"
        where += f" in {noun(state)} {move.target}"
    back = " back from its foundation," if str(move.source).startswith("F") else ""
    names = {card, f"{card} from {noun(state)} {move.source}"}
    if whence := {"W": "waste", "R": "reserve"}.get(move.source):
        names.add(f"{card} from the {whence}")
    pile = piles(state).get(move.source, ())
    for which, others in (("inner", pile[::-1][: move.count - 1]), ("outer", pile[: -move.count])):
        if mover(state, move) in others:
            names.add(f"the {which} {card} of {noun(state)} {move.source}")
    return {f"Move {name}{back} {where}" for name in names}


def _action(state, move):
    after = state.step(move)
    if isinstance(state, Crescent):
        left = f", leaving {counted(after.rotations, 'rotation')}"
        return {"Rotate", f"Rotate{left if after.rotations else ' for the last time'}"}
    if isinstance(state, Cisco | Columns) and move.name == "deal":
        left = f", leaving {counted(len(after.stock), 'card')} in the stock"
        if state.recipe.stock == "waste":
            last = "card" if len(state.stock) == 1 else "cards"
            return {"Draw", f"Draw{left}" if after.stock else f"Draw the last {last}"}
        return {"Deal", f"Deal a round{left}" if after.stock else "Deal the last round"}
    longer = (
        {"close": "Close up", "refill": "Refill the grid"} if isinstance(state, CrissCross) else {}
    )
    return {longer.get(move.name, move.name.replace("_", " ").capitalize())}


def doings(state, move):
    """Every true way to speak of having made it."""
    verbs = (order.partition(" ") for order in orders(state, move))
    return {GERUNDS[verb] + space + rest for verb, space, rest in verbs if verb in GERUNDS}
