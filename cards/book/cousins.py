"""Cisco's cousins side by side, worked out from their recipes."""

from __future__ import annotations

from cards.book.figures import PAPER, Cell, Drawing, TextTable
from cards.more_games.cousins.family import CISCO, FAMILY, differing_traits, nearest, traits
from cards.table.view.scene import CREAM, FELT, GOLD, INK, Box, Label, Polyline, Rect, Scene, Shape

_PLACES = {  # tall and narrow, so that it can be read on a phone
    "cisco": (300, 230), "yukon": (388, 50), "miss-milligan": (388, 385),
    "lexington-harp": (190, 35), "milligan-yukon": (72, 190), "hypotenuse": (110, 400),
    "gargantua": (388, 690), "klondike": (72, 690), "rank-and-file": (190, 595),
}  # fmt: skip


def cousins_table() -> TextTable:
    """Each game's rules, with whatever is not as in Cisco in bold."""
    rows: list[list[str | Cell]] = []
    for recipe in FAMILY.values():
        odd = differing_traits(recipe, CISCO)
        cells = (
            Cell("", words) if t in odd else Cell(words) for t, words in traits(recipe).items()
        )
        rows.append([recipe.title, *cells, str(len(odd))])
    return TextTable(["Game", *map(str.capitalize, traits(CISCO)), "Unlike Cisco in"], rows)


def cousins_map() -> Drawing:
    """Each game joined to those that it is most like, with what differs written on the line."""
    names = {recipe: name for name, recipe in FAMILY.items()}
    links = {
        tuple(sorted((name, names[near])))
        for recipe, name in names.items()
        for near in nearest(recipe, (other for other in names if other != recipe))
    }
    lines: list[Shape] = []
    labels: list[Shape] = []
    text = []
    for one, other in sorted(links):
        odd = differing_traits(FAMILY[one], FAMILY[other])
        (x1, y1), (x2, y2) = _PLACES[one], _PLACES[other]
        near = len(odd) <= 2
        lines.append(
            Polyline(((x1, y1), (x2, y2)), FELT if near else "#8c8672", 4 if near else 1.5)
        )
        x, y, tall = (x1 + x2) / 2, (y1 + y2) / 2, 16 * len(odd) + 4
        labels.append(Box(Rect(x - 30, y - tall / 2, 60, tall), PAPER))
        labels += [Label(t, x, y - tall / 2 + 10 + 16 * at, 15, INK) for at, t in enumerate(odd)]
        text.append(f"{FAMILY[one].title} and {FAMILY[other].title}: {', '.join(odd)}")
    for name, (x, y) in _PLACES.items():
        fill, ink = (GOLD, INK) if name == "cisco" else (FELT, CREAM)
        labels += [
            Box(Rect(x - 64, y - 19, 128, 38), fill, radius=19),
            Label(FAMILY[name].title, x, y, 16, ink, bold=True),
        ]
    labels.append(Label("Resemblance, not descent", 14, 738, 15, "#6b6657", "left"))
    return Drawing(Scene(460, 756, lines + labels, PAPER), "\n".join(text))
