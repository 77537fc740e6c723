"""Small random positions, and a search of them that knows only the public rules."""

from dataclasses import replace

from cards import FAMILY, Cisco, Columns, Crescent, CrissCross, Recipe
from cards.core.card import PACK, SUITS, card_of

VARIANTS = [
    *((name, {}) for name in (*FAMILY, "crescent", "criss-cross")),
    ("klondike", {"draw": 3}),
    ("crescent", {"when_blocked": True}),
    ("crescent", {"transfers": True}),
    ("crescent", {"face_down": True}),
    ("crescent", {"rotations": 6}),
    ("criss-cross", {"refill": "rows"}),
]


def variant_id(value):
    return value if isinstance(value, str) else ",".join(f"{k}={v}" for k, v in value.items())


def any_recipe(rng, columns=(2, 3, 4)):
    stock = rng.choice(["row", "waste"])
    turning = {"draw": rng.choice([1, 3]), "passes": rng.choice([1, 2, None])}
    return Recipe(
        packs=rng.choice([1, 2]),
        columns=rng.choice(columns),
        groups=rng.choice(["any", "run", "single"]),
        spaces=rng.choice(["king", "any"]),
        stock=stock,
        back=rng.random() < 0.4,
        waiving=rng.random() < 0.3,
        **(turning if stock == "waste" else {}),
    )


def scatter(rng, loose, places):
    rng.shuffle(loose)
    piles = [[] for _ in range(places)]
    for card in loose:
        rng.choice(piles).append(card)
    return [tuple(pile) for pile in piles]


def small_columns(rng, recipe, size=10):
    heights, loose = [13] * 4 * recipe.packs, []
    low = rng.sample(range(len(heights)), rng.choice([2, 3, 4]))
    for _ in range(size):
        at = rng.choice(low)
        loose.append(card_of(heights[at], SUITS[at // recipe.packs]))
        heights[at] -= 1
    twins = (heights[at : at + recipe.packs] for at in range(0, len(heights), recipe.packs))
    rng.shuffle(loose)
    held = 0 if recipe.stock == "no" else rng.choice([0, 2, 5])
    columns = scatter(rng, loose[held:], min(recipe.columns, 3))
    columns += [()] * (recipe.columns - len(columns))
    rng.shuffle(columns)
    down = tuple(rng.randrange(len(column)) if column else 0 for column in columns)
    foundations = tuple(top for suit in twins for top in sorted(suit, reverse=True))
    return Columns(recipe, tuple(columns), down, foundations, tuple(loose[:held]))


def small_crescent(rng, **options):
    up, down, loose = [13] * 4, [1] * 4, []
    for suit in rng.sample(range(4), 2):
        up[suit] = rng.randint(8, 11)
        down[suit] = rng.randint(2, 5)
        if rng.random() < 0.3:  # the two foundations meet, which transfers need
            up[suit], down[suit] = 6, 7
        ranks = [*range(up[suit] + 1, 14), *range(1, down[suit])]
        loose += [card_of(rank, SUITS[suit]) for rank in ranks]
    piles = scatter(rng, loose, rng.choice([4, 5, 6]))
    piles += [()] * (16 - len(piles))
    return Crescent(tuple(piles), tuple(up), tuple(down), rng.randrange(3), **options)


def small_criss_cross(rng, **options):
    ranks = rng.sample(range(1, 14), 4)
    loose = [card_of(rank, suit) for rank in ranks for suit in SUITS[: rng.choice([2, 2, 4])]]
    history = tuple(card for card in PACK if card not in loose)
    rng.shuffle(loose)
    held = rng.choice([0, 3])
    rows = scatter(rng, loose[held:], 5)
    stock = (*loose[:held], *(card for row in rows for card in row[5:]))
    return CrissCross(tuple(row[:5] for row in rows), stock, history=history, **options)


def can_be_won(state, most=1500):
    """True or False, by trying every legal move; None if there are too many positions."""
    todo, reached = [state], {state}
    while todo:
        state = todo.pop()
        if state.status == "won":
            return True
        for move in reversed(state.legal_moves()):
            if (after := state.step(move)) not in reached:
                reached.add(after)
                todo.append(after)
        if len(reached) > most:
            return None
    return False


def rearranged(state, rng):
    """The same position with its hidden cards shuffled among themselves."""
    seen = state.visible()
    names = {Cisco | Columns: ["columns", "stock"], Crescent: ["piles"], CrissCross: ["stock"]}
    fields = next(names[kind] for kind in names if isinstance(state, kind))
    hidden = []

    def walk(real, shown, visit):
        if isinstance(real, tuple):
            return tuple(walk(a, b, visit) for a, b in zip(real, shown, strict=True))
        return visit(real) if shown == "??" else real

    for name in fields:
        walk(getattr(state, name), getattr(seen, name), hidden.append)
    rng.shuffle(hidden)
    changes = {
        name: walk(getattr(state, name), getattr(seen, name), lambda _: hidden.pop())
        for name in fields
    }
    return replace(state, number=None, **changes)


# A 7♠ that can only pass between two red 8s.
CISCO_SHUTTLE = """
game: cisco
foundations: KC KC KD 6D KH 6H KS 5S
1: (6S 7D 9D TD JD QD KD) 8D 7S
2: (7H 9H TH JH QH KH 8S 9S TS JS QS KS) 8H
"""

# A 7♣ that can pass between a 6♣ and an 8♣, to no purpose.
CRESCENT_SHUTTLE = """
game: crescent
rotations: 0
up: 3C KD KH KS
down: AC AD AH AS
1: 4C 9C QC 6C 7C
2: 5C TC KC JC 8C
"""
