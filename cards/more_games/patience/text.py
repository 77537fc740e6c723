"""A Patience as text: its positions, its move notation, its rules and its captions."""

from __future__ import annotations

import inspect
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby, product

from cards.core import shuffle
from cards.core.card import Card, Cards, rank_name
from cards.core.errors import ParseError
from cards.core.move import Action, Carry, Discard, Move, Place
from cards.core.rule import Rule
from cards.core.state import (
    Step,
    describe_move,
    fill_sketch,
    move_examples,
    parse_move,
    read_position,
    rules_of,
    write_position,
)
from cards.core.text.codes import opening_for_g1
from cards.core.text.moves import read_by_cards
from cards.core.text.positions import CARD, Fields, read_card, write_lines, write_pile
from cards.core.words import count, listing
from cards.more_games.citing import LIBRARY, with_citations
from cards.more_games.patience.definition import CarryQuery, MatchQuery, PileOfCards, make_pile
from cards.more_games.patience.foundations import with_foundations
from cards.more_games.patience.rules import (
    MOVING,
    Patience,
    as_game,
    counts_of,
    definition_of,
    judge,
    numbers_of,
    piles_of,
    query_for,
    shown_in,
    unlisted_subclass,
    with_piles,
    with_seed,
)
from cards.more_games.patience.shuffles import SEED, UNKNOWN_SEED


@move_examples.register(Patience)
def examples(state: Patience) -> str:
    return "a move as legal_moves() lists it, or by its cards, as in 7S on 8H, AS up or 7S+6H"


@write_position.register(Patience)
def write(state: Patience) -> str:
    lines: dict[str, object] = {"game": state.name}
    lines |= counts_of(state)
    if definition_of(state).shuffles:
        seed, made = numbers_of(state)[SEED:]
        lines["seed"] = ("??" if seed == UNKNOWN_SEED else str(seed)) + (f"+{made}" if made else "")
    for pile in piles_of(state):
        is_stock = pile.slot.group.is_stock  # written next card first, as in every game
        lines[str(pile.slot.place)] = pile[::-1] if is_stock else write_pile(pile, pile.down)
    return write_lines(lines)


@read_position.register(Patience)
def read(opening: Patience, fields: Fields) -> Patience:
    definition, piles = definition_of(opening), []
    named = zip(definition.counts, definition.starts, strict=True)
    counts = tuple(fields.number(name.lower(), 0, 10**9, start) for name, start in named)
    counts += _read_seed(fields) if definition.shuffles else ()
    for slot in definition.slots:
        key = str(slot.place)
        if slot.group.is_stock:
            piles.append(make_pile(slot, fields.cards(key, "")[::-1]))
        else:
            piles.append(make_pile(slot, *fields.pile(key, loosely=True)))
    fields.finish(definition.packs, pack=definition.pack)
    state = type(opening)(piles, counts)
    for pile in piles:
        if pile and not (pile.face_up or pile.slot.group.stays_down or state.is_covered(pile)):
            raise fields.error(str(pile.slot.place), "nothing covers this card, so it is face up")
    return state


def _read_seed(fields: Fields) -> tuple[int, int]:
    """`seed: 7+1` means the shuffles of deal 7, of which one has been made."""
    found = re.fullmatch(r"(\d{1,100}|\?\?)(?: ?\+ ?(\d{1,9}))?", fields.text("seed", "0"))
    if not found:
        raise fields.error("seed", "a seed is a deal number, or ?? if the shuffles are not known")
    return UNKNOWN_SEED if found[1] == "??" else int(found[1]), int(found[2] or 0)


@fill_sketch.register(Patience)
def fill(state: Patience, given: Collection[str]) -> Patience:
    """Cards that a sketch does not name stand in for `??`, then go under the discards or stock.

    With neither, they are dealt to the piles that it does not mention.
    """
    state = with_foundations(state, given)
    spare = shuffle.spare_cards(state.all_cards(), state.packs, state.pack)
    piles = [make_pile(pile.slot, shuffle.fill(pile, spare), pile.down) for pile in piles_of(state)]
    goals = [pile for pile in piles if pile.slot.is_goal]
    homes = goals if len(goals) == 1 else [pile for pile in piles if pile.slot.group.is_stock]
    if not homes:
        dealt = [pile for pile in piles if pile.slot in definition_of(state).order]
        homes = [pile for pile in dealt if str(pile.slot.place) not in given]
    else:
        del homes[1:]
    if spare and not homes:
        raise ParseError(f"{state.title} has nowhere for the other {len(spare)} cards: name them")
    for at, home in enumerate(homes):
        under = [*spare][at :: len(homes)]
        piles[home.slot.index] = make_pile(
            home.slot, (*under, *home), home.down and home.down + len(under)
        )
    return with_piles(state if state.knows_shuffles else with_seed(state, 0), piles)


@parse_move.register(Patience)
def read_move(state: Patience, text: str) -> list[Move]:
    definition, piles = definition_of(state), piles_of(state)
    for name, choice in definition.actions.items():
        if name.upper() == text.replace(" ", "_") or choice.title.upper() == text:
            return [Action(name)]
    places = {str(place).upper(): place for place in definition.by_place}
    places |= {slot.title.upper(): slot.place for slot in definition.slots}
    words = re.split(r"\+| AND | WITH |, (?=.+ AND )", text)
    if len(words) > 1 and all(word in places or re.fullmatch(CARD, word) for word in words):
        choices = [
            [places[word]] if word in places else _piles_topped_by(state, word) for word in words
        ]
        return [Discard(tuple(map(str, cells))) for cells in product(*choices)]
    places = {word.replace(" ", ""): place for word, place in places.items()} | places  # WING1
    if "WASTE" in places:
        places.setdefault("W", places["WASTE"])
    targets = _target_words(state) | {word: [place] for word, place in places.items()}
    up = re.fullmatch(r"(\S+?)(?:>| | TO (?:THE |A )?)(F|UP|FOUNDATION)", text)
    if up and not targets[up[2]] and (up[1] in places or re.fullmatch(CARD, up[1])):
        raise ParseError(
            f"no pile of {state.title} counts as a foundation, so name the pile. "
            "Foundations that cards can leave must be declared with goal=True"
        )
    found = re.fullmatch(r"([\w ]+?)(?::(\d{1,3}))?(?:>| TO )(?:THE |A )?([\w ]+)", text)
    if found and found[1] in places and found[3] in targets:
        moves: list[Move] = [
            Carry(places[found[1]], to, int(found[2] or 1)) for to in targets[found[3]]
        ]
    else:
        showing = [
            (card, pile.slot.place, depth)
            for pile in piles
            for depth, card in enumerate(reversed(pile.face_up), 1)
        ]
        moves = read_by_cards(text, showing, targets)
    return [_with_whole_count(state, move) for move in moves]


def _target_words(state: Patience) -> dict[str, list[Place]]:
    """The piles that words such as "foundation" or "up" might mean. The rules then choose one."""
    definition, piles = definition_of(state), piles_of(state)
    groups = {name.upper(): piles[at] for name, at in definition.groups.items()}
    groups = {word.removesuffix("S"): group for word, group in groups.items()} | groups
    goals = tuple(pile for pile in piles if pile.slot.is_goal)
    ends = {end for routes in definition.routes.values() for end in routes if not end.is_goal}
    spaces = [pile for pile in piles if not pile and pile.slot in ends]
    spaces = [pile for pile in spaces if pile.slot.group.fan] or spaces  # a column before a cell
    groups = dict.fromkeys(("F", "UP", "FOUNDATION"), goals) | groups
    return {"SPACE": _distinct_places(spaces)} | {
        word: _distinct_places(group) for word, group in groups.items()
    }


def _distinct_places(group: Sequence[PileOfCards]) -> list[Place]:
    """The places of some piles. Of the empty ones, only the first is kept, as they are alike."""
    empty = [pile for pile in group if not pile]
    return [pile.slot.place for pile in (*filter(None, group), *empty[:1])]


def _with_whole_count(state: Patience, move: Move) -> Move:
    """Fill in the count of a move that takes a whole pile, since it need not be typed."""
    if isinstance(move, Carry) and move.count == 1:
        source = state.at(move.source)
        if move.target in definition_of(state).whole_to(source.slot):
            return Carry(move.source, move.target, len(source) or 1)
    return move


@opening_for_g1.register(Patience)
def _as_in_release_0_2(opening: Patience) -> Patience:
    """Release 0.2's codes count moves as if all piles covered, and `many` lifted from any."""
    definition, changes = definition_of(opening), dict[str, object]()
    for name, group in definition.piles.items():
        changes[name] = old = copy(group)
        old.covers, old.interchangeable = True, False
    for rule in (rule for rule in definition.rules if rule.many):
        changes[rule.name] = replace(rule, many="always")
    game = unlisted_subclass(type(opening), changes)
    return as_game(game, opening) if opening.number is None else game.deal(opening.number)


def _piles_topped_by(state: Patience, word: str) -> list[Place]:
    card = read_card(word)
    if found := [pile.slot.place for pile in piles_of(state) if pile.face_up[-1:] == (card,)]:
        return found
    raise ParseError(f"no {card.label} lies on top of a pile")


# The rules and the captions of moves, in words.

SOURCE = "own-game"


@rules_of.register(Patience)
def rules(state: Patience) -> tuple[Rule, ...]:
    definition, opening = definition_of(state), type(state).deal(0)
    ranks = sorted({card.rank for card in definition.pack})
    pack = count(definition.packs, "pack")
    if len(definition.pack) < 52:
        suits = listing(dict.fromkeys(card.label[-1] for card in definition.pack))
        pack += f" of {suits}" + (
            f", with only {listing(map(rank_name, ranks))}" if len(ranks) < 13 else ""
        )
    groups = (_dealt(name, piles_of(opening)[at]) for name, at in definition.groups.items())
    moving = "Only a face-up card that is not covered can be played, and only as these rules say."
    if any(pile.down and not pile.slot.group.stays_down for pile in piles_of(opening)):
        moving += " A face-down card turns up when it is uncovered."
    won = how_to_win(state)
    about = inspect.cleandoc(vars(type(state)).get("__doc__") or "").replace("\n", " ")
    worded = type(state).deal_rule
    deal = " ".join(worded.split()) if isinstance(worded, str) else ""
    is_usual = definition.packs == 1 and len(definition.pack) == 52
    mention = "(?i)(pack|deck)" + "s" * (definition.packs > 1)
    if deal and not is_usual and not re.search(mention, deal):
        deal = f"Use {pack}. {deal}"
    deal = deal or f"Shuffle {pack}. {' '.join(groups)}"
    end_source = LIBRARY if type(state).won is Patience.won else SOURCE
    uncited = (
        Rule("layout", "The deal", f"{about} {deal}".strip(), SOURCE),
        Rule(MOVING, "Moving", moving, LIBRARY),
        *(Rule(rule.name, rule.title, rule.text, SOURCE) for rule in definition.rules),
        Rule("end", "The end", f"{won} The game is lost when no legal move remains.", end_source),
    )
    return with_citations(type(state), uncited)


def how_to_win(state: Patience) -> str:
    """The winning condition, in the words of `won`'s docstring."""
    unworded = "The game is won when the table says so: its author has not put the aim in words."
    return " ".join((type(state).won.__doc__ or unworded).split())


def _dealt(name: str, piles: tuple[PileOfCards, ...]) -> str:
    group, sizes = piles[0].slot.group, [len(pile) for pile in piles]
    head = name.replace("_", " ").capitalize() + (":" if group.is_single else f": {len(piles)},")
    if not any(sizes):
        return f"{head} empty at first."
    if group.named and not any(group.counts):
        return f"{head} begun with {listing(card for pile in piles for card in pile)}."
    each = count(sizes[0], "card") + ("" if group.is_single else " each")
    cards = each if len(set(sizes)) == 1 else f"{listing(sizes)} cards"
    runs = [(len([*run]), size) for size, run in groupby(sizes)]
    is_in_runs = 1 < len(runs) <= len(sizes) / 2
    down = sum(pile.down for pile in piles)
    faces = "face down" if down == sum(sizes) else f"{down} in all face down" if down else "face up"
    if is_in_runs:
        parts = (f"{number} of {count(size, 'card')}" for number, size in runs)
        return f"{head.partition(':')[0]}: {listing(parts)}, {faces}."
    return f"{head} {'' if group.is_single else 'of '}{cards}, {faces}."


def as_command(state: Patience, move: Move) -> str:
    """A legal move as advice, which can also be typed as a move: "Move 7♠ to fan 3"."""
    if not isinstance(move, Carry | Discard):
        return definition_of(state).actions[str(move)].title
    query = query_for(state, move)[1]
    if isinstance(query, CarryQuery):
        return f"Move {query.card.label} to {query.target.slot.phrase}"
    return f"Discard {listing(query.cards)}"


def as_gerund(state: Patience, move: Move) -> str:
    """A legal move as the subject of a sentence: "moving 7♠ onto 8♠ in fan 3"."""
    if not isinstance(move, Carry | Discard):
        return f"choosing to {as_command(state, move).lower()}"  # we cannot conjugate a name
    query, effect = _with_effect(state, move)
    if not isinstance(query, CarryQuery):
        return f"{'matching' if effect else 'discarding'} {listing(query.cards)}"
    card, target = query.card.label, query.target
    if _is_swap(state, query, effect):
        return f"exchanging {card} and {target[-1].label}"
    where = f"onto {target[-1].label} in" if target.face_up else "to"
    return f"moving {card} {where} {target.slot.phrase}"


@describe_move.register(Patience)
def report(state: Patience, move: Move, after: Patience) -> Step:
    turned = tuple((Counter(_faces(after)) - Counter(_faces(state))).elements())
    if isinstance(move, Carry | Discard):
        cards, caption = _caption(state, move)
    else:
        cards, caption = (), definition_of(state).actions[str(move)].title
    if turned:
        named = len(turned) <= 10 and all(card.rank for card in turned)
        caption += f"; {listing(turned) if named else count(len(turned), 'card')}"
        caption += " turns up" if len(turned) == 1 else " turn up"
    return Step(move, f"{caption}.", cards, turned)


def _faces(state: Patience) -> Iterator[Card]:
    for pile in piles_of(state):
        yield from (*(pile[at] for at in sorted(shown_in(state, pile))), *pile.face_up)


Effect = tuple[PileOfCards, ...] | None  # the piles after a move, if a rule returned a position


def _with_effect(state: Patience, move: Carry | Discard) -> tuple[CarryQuery | MatchQuery, Effect]:
    rules, query = query_for(state, move)
    verdict = judge(state, rules, query)
    return query, piles_of(verdict) if isinstance(verdict, Patience) else None


def _is_swap(state: Patience, query: CarryQuery, effect: Effect) -> bool:
    if not effect or not query.target.face_up:
        return False
    return effect == piles_of(Patience.swapped(state, query.source, query.target))


def _caption(state: Patience, move: Carry | Discard) -> tuple[Cards, str]:
    """The cards that move, and what becomes of them, which a rule may have changed."""
    query, effect = _with_effect(state, move)
    if not isinstance(query, CarryQuery):
        return query.cards, f"{listing(query.cards)} {'go together' if effect else 'are discarded'}"
    card, cards, _, target, onto, depth = query
    if effect and effect[target.slot.index] != target + cards:
        if onto and _is_swap(state, query, effect):
            return (card, onto), f"{card.label} and {onto.label} change places"
        return cards, f"{card.label} is played to {target.slot.phrase}"
    more = f", carrying {count(len(cards) - 1, 'card')}," if len(cards) > 1 else ""
    drawn = " is drawn out, and" if depth > len(cards) else ""
    where = f"on {target[-1].label} in" if target.face_up else "to"
    return cards, f"{card.label}{more}{drawn} goes {where} {target.slot.phrase}"
