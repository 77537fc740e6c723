"""Cisco's cousins side by side, worked out from their recipes."""

from __future__ import annotations

from cards.book.figures import PAPER, Drawing, TableCell, TextTable
from cards.more_games.cousins.family import CISCO, FAMILY, differing_traits, nearest, traits
from cards.table.view.scene import CREAM, FELT, GOLD, INK, Box, Label, Polyline, Rect, Scene, Shape

_CENTRES = {  # tall and narrow, so that it can be read on a phone
    "cisco": (300, 230), "yukon": (388, 50), "miss-milligan": (388, 385),
    "lexington-harp": (190, 35), "milligan-yukon": (72, 190), "hypotenuse": (110, 400),
    "gargantua": (388, 690), "klondike": (72, 690), "rank-and-file": (190, 595),
}  # fmt: skip


def cousins_table() -> TextTable:
    """Show a table of the rules of Cisco and its cousins, with differences from Cisco in bold.

    Example:
        >>> print(cards.book.cousins_table())
        Game | ... | Unlike Cisco in
        Cisco | ...
    """
    rows: list[list[str | TableCell]] = []
    for recipe in FAMILY.values():
        different = differing_traits(recipe, CISCO)
        cells = (
            TableCell("", words) if t in different else TableCell(words)
            for t, words in traits(recipe).items()
        )
        rows.append([recipe.title, *cells, str(len(different))])
    return TextTable(["Game", *map(str.capitalize, traits(CISCO)), "Unlike Cisco in"], rows)


def cousins_map() -> Drawing:
    """Draw Cisco's cousins, each joined to its nearest by a line that names their differences.

    Example:
        >>> print(cards.book.cousins_map())
        Cisco and ...
    """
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
        different = differing_traits(FAMILY[one], FAMILY[other])
        (x1, y1), (x2, y2) = _CENTRES[one], _CENTRES[other]
        near = len(different) <= 2
        lines.append(
            Polyline(((x1, y1), (x2, y2)), FELT if near else "#8c8672", 4 if near else 1.5)
        )
        x, y, tall = (x1 + x2) / 2, (y1 + y2) / 2, 16 * len(different) + 4
        labels.append(Box(Rect(x - 30, y - tall / 2, 60, tall), PAPER))
        labels += [
            Label(t, x, y - tall / 2 + 10 + 16 * at, 15, INK) for at, t in enumerate(different)
        ]
        text.append(f"{FAMILY[one].title} and {FAMILY[other].title}: {', '.join(different)}")
    for name, (x, y) in _CENTRES.items():
        fill, ink = (GOLD, INK) if name == "cisco" else (FELT, CREAM)
        labels += [
            Box(Rect(x - 64, y - 19, 128, 38), fill, radius=19),
            Label(FAMILY[name].title, x, y, 16, ink, bold=True),
        ]
    labels.append(Label("Resemblance, not descent", 14, 738, 15, "#6b6657", "left"))
    return Drawing(Scene(460, 756, lines + labels, PAPER), "\n".join(text))
