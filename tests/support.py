"""Positions and small helpers that several test files use."""

import random
from dataclasses import replace

import cards
from cards.table.view.gestures import clicks

MAIN = ["cisco", "crescent", "criss-cross"]
VARIANTS = [
    *((name, {}) for name in [*MAIN, *list(cards.FAMILY)[1:]]),
    ("klondike", {"draw": 3}),
    ("crescent", {"when_blocked": True, "rotations": 5}),
    ("crescent", {"transfers": True, "face_down": True}),
    ("criss-cross", {"refill": "rows"}),
    (
        cards.Recipe(
            "Lake: <b>mine</b>", 1, 5, "fours", "single", "any", "waste", 3, 2, True, True
        ),
        {},
    ),
    (cards.Recipe("Wide", 3, 12, "open-stair", waiving=True), {}),
]

CISCO_ENDING = "game: cisco\nfoundations: KC KC KD KD KH JH KS JS\n3: KH QS\n5: KS QH"
BOTH_WAYS = """game: crescent
rotations: 0
up: 6C KD KH KS
down: 8C AD AH AS
1: KC QC JC TC 9C 8C 7C
2: AC 2C 3C 4C 5C 6C 7C"""
CRESCENT_SHUTTLE = """game: crescent
rotations: 0
up: KC KD 4H KS
down: AC AD AH AS
8: 5H 9H JH KH 6H
9: TH QH 8H 7H"""


def variant_id(variant):
    game, options = variant
    return "-".join([getattr(game, "title", game) if not isinstance(game, str) else game, *options])


def wander(state, moves, seed=0):
    """A game of random moves."""
    game, draw = cards.Game(state), random.Random(seed)
    for _ in range(moves):
        if legal := game.state.legal_moves():
            game.step(draw.choice(legal))
    return game


def tall_column():
    """Cisco with 9 face-down and 40 face-up cards in column 10."""
    state = cards.deal("cisco", 7)
    columns = (*state.columns[:9], state.columns[9] + state.stock[:39])
    return replace(state, columns=columns, stock=state.stock[39:])


def swollen_pile(number=8):
    """Crescent with 30 cards in one pile."""
    piles = list(cards.deal("crescent", 7).piles)
    for other in [at for at in range(16) if at != number - 1][:12]:
        piles[number - 1] += piles[other][-2:]
        piles[other] = piles[other][:-2]
    return replace(cards.deal("crescent", 7), piles=tuple(piles))


def send(board, event, x, y, **more):
    width = board.card_layout.width
    board.stage.receive({"event": event, "x": x / width, "y": y / width, **more})


def centre(board, stack, at=None):
    top = board.card_layout.stacks[stack].top
    return board.card_layout.showing(top if at is None else top._replace(at=at)).centre


def click_at(board, x, y, double=False):
    """Send a board what its overlay would send for a click."""
    send(board, "press", x, y, double=double)
    send(board, "release", x, y)


def click(board, stack, at=None, double=False):
    click_at(board, *centre(board, stack, at), double)


def drag(board, start, end):
    width = board.card_layout.width
    send(board, "press", *start, double=False)
    send(board, "drag", *start)
    send(board, "drop", *end, dx=(end[0] - start[0]) / width, dy=(end[1] - start[1]) / width)


def click_move(board, move):
    spots = clicks(board.card_layout, board.game.state.read_move(move))
    assert spots, f"no click makes {move}"
    for spot in spots:
        click(board, *spot)


def press(board, *keys):
    for key in keys:
        board.stage.receive({"event": "key", "key": key})


def keys_for(board, move):
    """The shortest run of arrow keys and Enters that makes a move, once the cursor is showing."""
    from cards.table.view.gestures import Hand
    from cards.table.widgets.board import ARROWS

    hand, pressed = Hand(board.card_layout), []
    cursor = board.hand.cursor
    for goal in clicks(board.card_layout, board.game.state.read_move(move)):
        routes, seen = [(cursor, [])], {cursor}
        for spot, route in routes:
            if spot == goal:
                break
            for key, way in ARROWS.items():
                hand.cursor = spot
                if (near := hand.steer(*way)) not in seen:
                    seen.add(near)
                    routes.append((near, [*route, key]))
        else:
            raise AssertionError(f"the arrow keys cannot reach {goal}")
        pressed += [*route, "enter"]
        cursor = hand.held = goal
    return [key.title().replace("Arrow" + key[5:], "Arrow" + key[5:].title()) for key in pressed]


def control(widget, title):
    """A visible control by its label, or None."""
    if "lm-mod-hidden" in widget._dom_classes:
        return None
    if getattr(widget, "description", None) == title:
        return widget
    found = (control(child, title) for child in getattr(widget, "children", ()))
    return next((match for match in found if match is not None), None)


def enter(widget, title, text):
    """Type into a form's box, and press its button."""
    box = control(widget, title)
    box.value = text
    next(part for part in parts(widget) if box in getattr(part, "children", ())).children[1].click()


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)
