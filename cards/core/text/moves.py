"""Reads one move, however it is phrased, with the help of its game's notation."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from cards.core.card import Card
from cards.core.errors import AmbiguousMove, ParseError, quote
from cards.core.move import Carry, Move, Place, Reveal
from cards.core.text.positions import CARD, normalise, read_card

MAX_REMARK = 300  # characters
_VERB = (
    "begins|brings|clears|empties|ends|frees|is all|is the|keeps|leads|lets|loses|takes|turns|wins"
)
_GOES_ON = rf"which|where|since|by|now|with|nor|will|and you|move (?:next|\w+ moves)|{CARD}"
# "Close up: that lets ...", or "close lets ...", to the end of its clause.
REMARK = (
    rf"(?<=\w)(?: ?: ?that |(?<! to)(?<! the) (?=(?:{_VERB}) \w))"
    rf"(?:(?!\bthen\b)[^.,;#()\[\]{{}}]|, (?=(?:{_GOES_ON})\b))+"
)
_SPOKEN_OF = re.compile(r"\b(?:lets|keeps|the|the rows)$", re.I)  # as in "once the rows close up"


def check_remark(remark: str, is_move: Callable[[str], bool]) -> None:
    """Refuse one that may have run on into the next move, which would be lost with it."""
    if len(remark) > MAX_REMARK:
        raise ParseError(f"a remark may have {MAX_REMARK} characters: put # before a longer one")
    # "lets 7H and 7S pair" speaks of a later move.
    words = re.sub(rf"(lets|keeps) (?:(?:{CARD}), )*(?:{CARD}) and", r"\1", remark).split()
    for at in range(1, len(words)):
        if _SPOKEN_OF.search(" ".join(words[max(at - 2, 0) : at])):
            continue
        for size in range(1, 5):  # every long way to write a move holds a short one
            if is_move(move := " ".join(words[at : at + size]).strip("*<>:!")):
                raise AmbiguousMove(
                    f"{quote(move)} could be a move or part of a remark: "
                    "put a full stop before it, or # before the remark"
                )


# Reading a move that names its cards, such as `7S on 8H`, in the games that have piles.

Showing = Iterable[tuple[Card, Place, int]]  # a face-up card, its place, and its depth from 1
_NOUN = "(?:COLUMN |COL |PILE )"
_PHRASE = re.compile(
    rf"(?:THE )?(?:(?P<which>INNER|OUTER) )?(?P<card>{CARD})"
    rf"(?: (?:FROM|OF|IN) (?:THE |{_NOUN})?(?P<source>\d{{1,3}}|WASTE|RESERVE)"
    r"|(?P<back> BACK FROM ITS FOUNDATION,?))?"
    r"(?: ON TO | ON | ONTO | INTO | TO | ?> ?| )(?:THE |AN? (?![CDHS]\b))?(?P<where>.+?)"
    rf"(?: IN {_NOUN}(?P<target>\d{{1,3}}))?"
)


def read_by_cards(text: str, showing: Showing, places: Mapping[str, Sequence[Place]]) -> list[Move]:
    """Every move that `text` could mean. `places` gives the words for targets other than cards."""
    match = _PHRASE.fullmatch(text)
    if not match:
        return []
    showing = list(showing)
    card, where = read_card(match["card"]), re.sub(f"^{_NOUN}", "", match["where"])
    if where in places:
        targets = list(places[where])
    elif re.fullmatch(r"\d{1,3}", where):
        targets = [int(where)]
    elif re.fullmatch(CARD, where):
        parent = read_card(where)
        targets = [place for seen, place, depth in showing if seen == parent and depth == 1]
        if not targets:
            raise ParseError(f"no {parent.label} lies uncovered, so nothing can go on it")
    else:
        return []
    if match["target"]:
        targets = [place for place in targets if place == int(match["target"])]
        where = f"{where} in {match['target']}"
    sources = _sources(match, [(place, depth) for seen, place, depth in showing if seen == card])
    if not sources:
        there = " there" if match["source"] or match["back"] else ""
        raise ParseError(f"no {card.label} is showing{there}")
    if not targets:
        raise ParseError(f"there is no {where.lower()}")
    return [Carry(source, target, depth) for source, depth in sources for target in targets]


def _sources(match: re.Match[str], twins: list[tuple[Place, int]]) -> list[tuple[Place, int]]:
    """The copies of a card that fit what the phrase says of where it lies."""
    if source := match["source"]:
        names = [int(source)] if source.isdigit() else [source[0], source.lower()]  # W, or waste
        twins = [twin for twin in twins if twin[0] in names]
    if match["back"]:
        twins = [twin for twin in twins if str(twin[0]).startswith("F")]
    if match["which"] and len(twins) > 1 and len({place for place, _ in twins}) == 1:
        twins = sorted(twins, key=lambda twin: twin[1])
        return twins[1:] if match["which"] == "INNER" else twins[:-1]
    return twins


# One move as people and hints put it, turned into the forms that a game's notation reads.

Read = Callable[[str], list[Move]]  # a game's own reader

_OPTIONAL_NOUN = "(?:COLUMN |COL |PILE )?"
_PLACES = re.compile(
    rf"^{_OPTIONAL_NOUN}([\d:]+|[WR])(?: ON | ONTO | TO |>){_OPTIONAL_NOUN}(\d+|[FR]|UP|DOWN)$"
)
_COMMAND = re.compile("(MOVE|PLAY|PUT|SLIDE|DISCARD|PAIR) (.+)")


def possible_moves(move: str, read: Read) -> list[Move]:
    """Every move that the text could mean, legal or not."""
    text = normalise(move)
    if said := re.fullmatch(rf"(.+?)({REMARK})\.?", text, re.I):
        check_remark(said[2], lambda words: is_move(words, read))
        text = said[1]
    found = _meanings(_plainly(text), read)
    if found and (numbered := re.match(r"\d+ ?: (\d.*)", text)):  # `1: 2>3` may begin a list
        found += _meanings(_plainly(numbered[1]), read)
    return list(dict.fromkeys(found))


def is_move(text: str, read: Read) -> bool:
    """Whether it has the form of one, even if it names a card that is not there."""
    try:
        return bool(_meanings(_plainly(text), read))
    except ParseError:
        return True


def _plainly(text: str) -> str:
    """In capitals, and with one kind of arrow."""
    text = re.sub("-+>|=>", ">", text.upper())
    return re.sub(r" ?([-:>+=]) ?", r"\1", text).rstrip(".,;! ")


def _meanings(text: str, read: Read) -> list[Move]:
    if re.fullmatch(rf"=(?:{CARD}|\S+)", text):
        return [Reveal(read_card(text[1:]))]
    if found := read(_PLACES.sub(r"\1>\2", text)):
        return found
    if (verb := _COMMAND.fullmatch(text)) and not read(verb[1]):  # it may be a move by itself
        found = _meanings(verb[2], read)
        return [move for move in found if verb[1] != "SLIDE" or isinstance(move, Carry)]
    if text.count("-") != 1:
        return []
    errors = []
    for sign in ">+":  # a dash may carry a card, or join a pair
        try:
            found += _meanings(text.replace("-", sign), read)
        except ParseError as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    return found
