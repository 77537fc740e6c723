"""The wording of Crescent's rules, under each of its options."""

from __future__ import annotations

from cards.core.move import Carry, Move
from cards.core.rule import Rule, Ruling
from cards.core.state import Step, describe_move, rules_of
from cards.core.words import count, listing
from cards.games.crescent.rules import Crescent

GUIDE = "crescent-guide"

_COMPLETE = Ruling(
    "The written rules let Ace and King be neighbours on the foundations too.",
    "A foundation is complete at 13 cards and takes no more.",
    "By then it holds its whole suit, from one end to the other.",
)
_NO_RETURN = Ruling(
    "The written rules do not say whether a card may leave a foundation.",
    "Cards do not leave a foundation.",
    "We allow only the moves that are listed.",
    other={"transfers": True},
)
_NO_TRANSFERS = "Cards move from pile to pile, and from pile to foundation.", GUIDE, _NO_RETURN
_TRANSFERS = (
    "A foundation's top card, but never its base, may pass to the other foundation of its suit "
    "when it fits. No card goes back to a pile.",
    "wikipedia-crescent",
    None,
)
_ANY_TIME = Ruling(
    "The written rules offer a rotation once no move is left, which may or may not be a condition.",
    "You may rotate at any time.",
    "As a condition it would force harmful moves first, and Wikipedia and PySolFC set none.",
    other={"when_blocked": True},
)


@rules_of.register(Crescent)
def rules(state: Crescent) -> tuple[Rule, ...]:
    rotations, when_blocked = state.allowance, state.when_blocked
    transfers, face_down = state.transfers, state.face_down
    faces = "with only the top cards face up" if face_down else "face up"
    return (
        Rule(
            "deal",
            "The deal",
            "Take an Ace and a King of each suit from two packs to start eight foundations. "
            f"Shuffle the other 96 cards and deal them {faces}, one to each of 16 piles in turn, "
            "six times. The piles form a crescent around the foundations.",
            "wikipedia-crescent" if face_down else GUIDE,
        ),
        Rule(
            "foundations",
            "Foundations",
            "The top card of a pile may go to a foundation of its suit. Aces build up to the "
            "King; Kings build down to the Ace.",
            GUIDE,
            _COMPLETE,
        ),
        Rule(
            "packing",
            "Packing",
            "Only the top card of a pile moves, one at a time. It may go on the top card of "
            "another pile that is of the same suit and one rank higher or lower. Ace and King "
            "are neighbours there.",
            GUIDE,
        ),
        Rule("no-return", "Leaving a foundation", *(_TRANSFERS if transfers else _NO_TRANSFERS)),
        Rule("spaces", "Spaces", "An emptied pile is never filled.", GUIDE),
        Rule(
            "rotation",
            "Rotation",
            f"Up to {count(rotations, 'time')} a game, the bottom card of every pile goes to "
            "that pile's top."
            + (" You may rotate only when no other move is left." if when_blocked else ""),
            GUIDE,
            None if when_blocked else _ANY_TIME,
        ),
        Rule(
            "end",
            "The end",
            "The game is won when all 96 cards are on the foundations. It is lost with no legal "
            "move and no rotation left.",
            GUIDE,
        ),
    )


@describe_move.register(Crescent)
def report(state: Crescent, move: Move, after: Crescent) -> Step:
    if isinstance(move, Carry):
        card = state.lift(move.source)
        if isinstance(move.target, int):
            where = f"on {state.piles[move.target - 1][-1].label} in pile {move.target}"
        else:
            where = f"to the foundation that builds {move.target}"
        bare = state.face_down and isinstance(move.source, int)
        turned = after.piles[int(move.source) - 1][-1:] if bare else ()
        then = f"; {listing(turned) if turned[0].rank else 'a card'} turns up" if turned else ""
        return Step(move, f"{card.label} goes {where}{then}.", (card,), turned)
    moved = tuple(pile[0] for pile in state.piles if len(pile) > 1)
    left = count(after.rotations, "rotation")
    caption = f"The bottom card of every pile goes to its top; {left} left."
    return Step(move, caption, moved, moved if state.face_down else ())
