"""Reads one move, however it is phrased, with the help of its game's notation."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from string import ascii_lowercase

from cards.core.card import Card
from cards.core.errors import AmbiguousMove, ParseError, quote
from cards.core.move import Carry, Move, Place, Reveal
from cards.core.text.positions import CARD, normalise, read_card

# A remark is prose that follows a move and explains it: `3>4 frees the Ace`, or `3>4: that helps`.
# It is recognised by English grammar alone, so any verb will do.

IsMove = Callable[[str], bool]
MAX_REMARK = 300  # characters
_VERB_PHRASE = rf"[a-z]*[^\Ws]s (?:\w+|(?:{CARD}),) \w"  # a word ending in s, and two more words
_START = re.compile(rf"(?<=\w)(?:(?P<colon> ?: ?(?:that|this|it) )| (?={_VERB_PHRASE}))", re.I)
_CLAUSE = re.compile(rf"(?:(?:{CARD}), (?={CARD})|(?!\bthen\b)[^.,;#()\[\]{{}}])*", re.I)
_SUBORDINATE = re.compile(r", (?:which|where|since|because|by|now|with|and you)\b", re.I)
_CARD_WORD = re.compile(rf"\b(?:(?:ace|king|queen|jack|club|diamond|heart|spade)s?|{CARD})\b", re.I)
_LISTED_SUBJECTS = re.compile(rf"\b(?:(?:{CARD})(?:,| and) )+(?=(?:{CARD}) (?!and)[a-z])", re.I)
_MENTION = re.compile(r"\b(?:the|(?:once|when|until) the \w+s)$", re.I)  # "once the rows close up"


def find_remark(text: str, is_move: IsMove) -> tuple[int, int] | None:
    """The start and end of the first remark. Raises ParseError if it might contain a move."""
    for start in _START.finditer(text):
        before = re.findall(r"[^\s,;.]+", text[max(start.start() - 60, 0) : start.start()])
        words = re.findall(r"[^\s,;.]+", text[start.end() : start.end() + 60])
        if start["colon"] or _is_verb_after_move(before, words, is_move):
            end = _end_of_remark(text, start.end())
            _check_remark(text[start.end() : end], is_move)
            return start.start(), end
    return None


def _begins_move(words: list[str], is_move: IsMove, start: Sequence[str] = ()) -> bool:
    """Trying four words is enough, as every long way to write a move contains a short one."""
    return any(is_move(" ".join([*start, *words[:size]])) for size in range(1, 5))


def _is_verb_after_move(before: list[str], words: list[str], is_move: IsMove) -> bool:
    """Whether `words[0]`, which ends in s, follows a whole move and is not part of any move."""
    moves = (before[at:] for at in range(len(before)) if is_move(" ".join(before[at:])))
    move = next(moves, None)
    if move is None or _CARD_WORD.match(words[0]) or _begins_move(words, is_move, move):
        return False
    # The s may be a typing error, as in "deals" or "deas" for "deal".
    respellings = (words[0][:-1] + letter for letter in ("", *ascii_lowercase))
    return not any(_begins_move([word, *words[1:]], is_move) for word in respellings)


def _end_of_remark(text: str, end: int) -> int:
    """A comma ends a remark, unless it opens a subordinate clause."""
    while (clause := _CLAUSE.match(text, end)) and _SUBORDINATE.match(text, clause.end()):
        end = clause.end() + 1
    return clause.end() if clause else end


def _check_remark(remark: str, is_move: IsMove) -> None:
    """Refuse a remark that may have run on into the next move, which would be lost with it."""
    if len(remark) > MAX_REMARK:
        raise ParseError(f"a remark may have {MAX_REMARK} characters: put # before a longer one")
    words = _LISTED_SUBJECTS.sub("", remark).split()  # "lets 7H and 7S pair" is no move
    for at in range(len(words)):
        for size in () if _MENTION.search(" ".join(words[:at])) else range(1, 5):
            if is_move(move := " ".join(words[at : at + size]).strip("*<>:!")):
                raise AmbiguousMove(
                    f"{quote(move)} could be a move or part of a remark: "
                    "put a full stop before it, or # before the remark"
                )


# Reading a move that names its cards, such as `7S on 8H`, in the games that have piles.

FaceUpCards = Iterable[tuple[Card, Place, int]]  # a face-up card, its place, and its depth from 1
_NOUN = "(?:COLUMN |COL |PILE )"
_PHRASE = re.compile(
    rf"(?:THE )?(?:(?P<which>INNER|OUTER) )?(?P<card>{CARD})"
    rf"(?: (?:FROM|OF|IN) (?:THE |{_NOUN})?(?P<source>\d{{1,3}}|WASTE|RESERVE)"
    r"|(?P<back> BACK FROM ITS FOUNDATION,?))?"
    r"(?: ON TO | ON | ONTO | INTO | TO | ?> ?| )(?:THE |AN? (?![CDHS]\b))?(?P<where>.+?)"
    rf"(?: IN {_NOUN}(?P<target>\d{{1,3}}))?"
)


def read_by_cards(
    text: str, showing: FaceUpCards, places: Mapping[str, Sequence[Place]]
) -> list[Move]:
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


# Reducing the many ways to phrase a move to the few that a game's `parse_move` reads.

MoveParser = Callable[[str], list[Move]]  # a game's `parse_move`, bound to a state

_OPTIONAL_NOUN = "(?:COLUMN |COL |PILE )?"
_PLACES = re.compile(
    rf"^{_OPTIONAL_NOUN}([\d:]+|[WR])(?: ON | ONTO | TO |>){_OPTIONAL_NOUN}(\d+|[FR]|UP|DOWN)$"
)
_COMMAND = re.compile("(MOVE|PLAY|PUT|SLIDE|DISCARD|PAIR) (.+)")


def possible_moves(move: str, read: MoveParser) -> list[Move]:
    """Every move that the text could mean, legal or not."""
    text = normalise(move)
    remark = find_remark(text, lambda words: has_form_of_move(words, read))
    if remark and text[remark[1] :] in ("", "."):
        text = text[: remark[0]]
    found = _meanings(_canonical(text), read)
    if found and (numbered := re.match(r"\d+ ?: (\d.*)", text)):  # `1: 2>3` may begin a list
        found += _meanings(_canonical(numbered[1]), read)
    return list(dict.fromkeys(found))


def has_form_of_move(text: str, read: MoveParser) -> bool:
    """True even if the text names a card that is not there."""
    try:
        return bool(_meanings(_canonical(text), read))
    except ParseError:
        return True


def _canonical(text: str) -> str:
    """In capitals, and with one kind of arrow."""
    text = re.sub("-+>|=>", ">", text.upper())
    return re.sub(r" ?([-:>+=]) ?", r"\1", text).rstrip(".,;! ")


def _meanings(text: str, read: MoveParser) -> list[Move]:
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
