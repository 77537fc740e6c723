"""Crescent's text form, and its move notation."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from cards.core import shuffle
from cards.core.card import SUITS, Card
from cards.core.move import Carry, Move, Place
from cards.core.state import fill_sketch, move_examples, parse_move, read_position, write_position
from cards.core.text.moves import read_by_cards
from cards.core.text.positions import Fields, write_lines, write_options
from cards.games.crescent.rules import MAX_ROTATIONS, PILES, ROTATE, Crescent

_CARRY = re.compile(r"(\d{1,3}|(?:UP|DOWN)[CDHS]?)(?::(\d{1,3}))?>(\d{1,3}|UP|DOWN)")


@move_examples.register(Crescent)
def examples(state: Crescent) -> str:
    return "3>7, 3>up, 3>down, rotate, or 7S on 8S"


@write_position.register(Crescent)
def write(state: Crescent) -> str:
    lines: dict[str, object] = {
        "game": state.name,
        "options": write_options(state.options),
        "rotations": state.rotations,
        **{way: [state.foundation(way, s)[-1] for s in SUITS] for way in ("up", "down")},
    }
    return write_lines(lines | {str(n): pile for n, pile in enumerate(state.piles, 1)})


@read_position.register(Crescent)
def read(opening: Crescent, fields: Fields) -> Crescent:
    ranks = {}
    for way in ("up", "down"):
        tops = sorted(
            fields.tops(way, None, "AC AD AH AS" if way == "up" else "KC KD KH KS"),
            key=lambda top: top.suit,
        )
        if "".join(top.suit for top in tops) != SUITS:
            raise fields.error(way, f"'{way}:' takes four top cards, one of each suit")
        ranks[way] = tuple(top.rank for top in tops)
    state = replace(
        opening,
        rotations=fields.number("rotations", 0, MAX_ROTATIONS),
        up=ranks["up"],
        down=ranks["down"],
        number=None,
    )
    for way in ranks:
        fields.include(way, (card for suit in SUITS for card in state.foundation(way, suit)))
    piles = tuple(fields.cards(str(number), "") for number in range(1, PILES + 1))
    fields.finish(2)
    return replace(state, piles=piles)


@parse_move.register(Crescent)
def read_move(state: Crescent, text: str) -> list[Move]:
    if re.fullmatch(r"RESHUFFLE|ROTATE(?: FOR THE LAST TIME|,? LEAVING \d+ ROTATIONS?)?", text):
        return [ROTATE]
    if match := re.fullmatch(r"(?:PILE )?(\d{1,3})(?:>| TO )(?:F|(?:THE |A )?FOUNDATION)", text):
        return [Carry(int(match[1]), way) for way in ("up", "down")]
    if match := _CARRY.fullmatch(text):
        source, target = (
            int(word) if word.isdigit() else re.sub("UP|DOWN", lambda m: m[0].lower(), word)
            for word in (match[1], match[3])
        )
        return [Carry(source, target, int(match[2] or 1))]
    showing: list[tuple[Card, Place, int]] = [
        (card, number, depth)
        for number, pile in enumerate(state.visible().piles, 1)
        for depth, card in enumerate(reversed(pile), 1)
    ]
    showing += [(state.foundation(w, s)[-1], w + s, 1) for w in ("up", "down") for s in SUITS]
    places = {"UP": ["up"], "DOWN": ["down"], "F": ["up", "down"], "FOUNDATION": ["up", "down"]}
    places |= {f"FOUNDATION THAT BUILDS {way.upper()}": [way] for way in ("up", "down")}
    return [
        replace(move, target=move.target.rstrip(SUITS))  # a foundation named by its top card
        if isinstance(move, Carry) and isinstance(move.target, str)
        else move
        for move in read_by_cards(text, showing, places)
    ]


@fill_sketch.register(Crescent)
def fill(state: Crescent, given: Collection[str]) -> Crescent:
    """The cards that a sketch does not name stand in for each `??`, and then go under the piles."""
    spare = shuffle.spare_cards(state.all_cards(), 2)
    piles = [shuffle.fill(pile, spare) for pile in state.piles]
    used = [at for at, pile in enumerate(piles) if pile] or [0]
    for card in spare:
        shortest = min(used, key=lambda at: len(piles[at]))
        piles[shortest] = (card, *piles[shortest])
    return replace(state, piles=tuple(piles))
