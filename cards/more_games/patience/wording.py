"""A Patience's rules and captions in words."""

from __future__ import annotations

import inspect
from collections import Counter

from cards.core.card import rank_name
from cards.core.move import Carry, Discard, Move
from cards.core.rule import Rule
from cards.core.state import Step, describe_move, rules_of
from cards.core.words import count, listing
from cards.more_games.patience.definition import PileOfCards
from cards.more_games.patience.rules import MOVING, Patience, definition_of, piles_of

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
    if any(pile.down and not pile.site.group.stays_down for pile in piles_of(opening)):
        moving += " A face-down card turns up when it is uncovered."
    won = " ".join((type(state).won.__doc__ or "").split())
    about = inspect.cleandoc(vars(type(state)).get("__doc__") or "").replace("\n", " ")
    return (
        Rule("layout", "The deal", f"{about} Shuffle {pack}. {' '.join(groups)}".strip(), SOURCE),
        Rule(MOVING, "Moving", moving, SOURCE),
        *(Rule(rule.name, rule.title, rule.text, SOURCE) for rule in definition.rules),
        Rule(
            "end", "The end", f"{won} The game is lost when no legal move remains.".strip(), SOURCE
        ),
    )


def _dealt(name: str, piles: tuple[PileOfCards, ...]) -> str:
    group, sizes = piles[0].site.group, [len(pile) for pile in piles]
    head = name.replace("_", " ").capitalize() + (":" if group.is_single else f": {len(piles)},")
    if not any(sizes):
        return f"{head} empty at first."
    if isinstance(group.cards, str) and group.cards != "rest":
        return f"{head} begun with {listing(card for pile in piles for card in pile)}."
    each = count(sizes[0], "card") + ("" if group.is_single else " each")
    cards = each if len(set(sizes)) == 1 else f"{listing(sizes)} cards"
    down = sum(pile.down for pile in piles)
    faces = "face down" if down == sum(sizes) else f"{down} in all face down" if down else "face up"
    return f"{head} {'' if group.is_single else 'of '}{cards}, {faces}."


def pile_name(pile: PileOfCards) -> str:
    return f"the {pile.site.title}" if pile.site.group.is_single else pile.site.title


@describe_move.register(Patience)
def report(state: Patience, move: Move, after: Patience) -> Step:
    before, now = (Counter(c for p in piles_of(s) for c in p.face_up) for s in (state, after))
    turned = tuple((now - before).elements())
    if isinstance(move, Carry):
        cards, target = state.lift(move.source, move.count), state.at(move.target)
        more = f", carrying {count(len(cards) - 1, 'card')}," if len(cards) > 1 else ""
        where = f"on {target[-1].label} in" if target.face_up else "to"
        is_whole = move.target in definition_of(state).whole_to(state.at(move.source).site)
        caption = f"{cards[-1 if is_whole else 0].label}{more} goes {where} {pile_name(target)}"
    elif isinstance(move, Discard):
        cards = tuple(pile[-1] for pile in state.chosen(move))
        caption = f"{listing(cards)} are discarded"
    else:
        cards, caption = (), definition_of(state).actions[str(move)].title
    if turned:
        named = len(turned) <= 10 and all(card.rank for card in turned)
        caption += f"; {listing(turned) if named else count(len(turned), 'card')}"
        caption += " turns up" if len(turned) == 1 else " turn up"
    return Step(move, f"{caption}.", cards, turned)
