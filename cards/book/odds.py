"""Win rates as a table and as a plot. Each states its player, sample and unresolved share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cards.book.figures import PAPER, Drawing, TextTable
from cards.coach.players import PLAYERS
from cards.coach.results import Survey, stored_surveys
from cards.core.registry import game_name
from cards.more_games.titles import plain_title
from cards.table.view.pictures import bundle
from cards.table.view.scene import GOLD, INK, Box, Label, MimeBundle, Polyline, Rect, Scene, Shape

LEFT, BAR_WIDTH = 14, 432  # the margin, and the width of a bar at 100%
COLOURS = {"won": "#5aa884", "unresolved": GOLD, "lost": "#e6e0cf"}
NOUGHT = "#b5651d"  # the mark at zero


def _gather(what: Iterable[str | Survey]) -> list[Survey]:
    """Return the surveys, replacing a game's name with its stored ones, weakest player first."""
    found: list[Survey] = []
    for item in what:
        if isinstance(item, Survey):
            found.append(item)
            continue
        stored = [survey for survey in stored_surveys() if survey.game == game_name(item)]
        if not stored:
            raise ValueError(f"no survey of {item} is stored: make one with cards.survey")
        found += sorted(stored, key=lambda survey: list(PLAYERS).index(survey.player))
    if not found:
        raise ValueError("name at least one game, or give a survey")
    return found


def odds_table(*what: str | Survey) -> TextTable:
    """Show a table of win rates, with their 95% intervals and the commands that measured them.

    Args:
        *what: Surveys from `cards.survey`, or the names of games, for their stored surveys.

    Raises:
        ValueError: Nothing is given, or a named game has no stored survey.

    Example:
        >>> print(cards.book.odds_table("cisco"))
        Game | Player | Deals | Won | 95% interval | Lost | Unresolved | Made by
        Cisco | random | ...
    """
    rows = [
        [
            survey.full_title,
            survey.player,
            f"{survey.span[0]}–{survey.span[1]}" if survey.span else f"{survey.played} deals",
            f"{survey.rate:.1%}",
            "{:.1%}–{:.1%}".format(*survey.interval),
            str(survey.losses),
            str(survey.unresolved),
            survey.command or "",
        ]
        for survey in _gather(what)
    ]
    return TextTable(
        ["Game", "Player", "Deals", "Won", "95% interval", "Lost", "Unresolved", "Made by"], rows
    )


def odds_plot(*what: str | Survey) -> Plot:
    """Draw a bar for each survey: the share won with its 95% interval, and the share unresolved.

    Args:
        *what: Surveys from `cards.survey`, or the names of games, for their stored surveys.

    Raises:
        ValueError: Nothing is given, or a named game has no stored survey.

    Example:
        >>> [survey.player for survey in cards.book.odds_plot("cisco").surveys]
        ['random', 'greedy', 'hinted', 'all-seeing']
    """
    return Plot(_gather(what))


@dataclass(frozen=True, repr=False)
class Plot:
    """A bar chart of `surveys`."""

    surveys: list[Survey]

    def __repr__(self) -> str:
        return "\n".join(map(str, self.surveys))

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return bundle(self.scene(), repr(self))

    def scene(self) -> Scene:
        """Draw the chart. It is narrow, with words above each bar, to be readable on a phone."""
        shapes, y, right = _legend(), 34, LEFT + BAR_WIDTH
        for title, surveys in groupby(self.surveys, lambda survey: plain_title(survey.full_title)):
            shapes.append(Label(title, LEFT, y := y + 24, 18, INK, "left", bold=True))
            for survey in surveys:
                y += 46
                won, unresolved = survey.rate, survey.unresolved / (survey.played or 1)
                words = f"{won:.1%} of {survey.played:,}; {unresolved:.1%} unresolved"
                shapes += [
                    Label(survey.player[:20], LEFT, y - 20, 16, INK, "left"),
                    Label(words, right, y - 20, 15, INK, "right"),
                ]
                for share, colour in zip(
                    (1, won + unresolved, won), [*COLOURS.values()][::-1], strict=True
                ):
                    if share:
                        shapes.append(
                            Box(Rect(LEFT, y - 9, max(BAR_WIDTH * share, 1), 18), colour, radius=0)
                        )
                low, high = survey.interval
                shapes += _interval(LEFT + BAR_WIDTH * low, LEFT + BAR_WIDTH * high, y)
            y += 12
        shapes.append(Polyline(((LEFT, y + 6), (right, y + 6)), INK, 1))
        for share in range(0, 101, 20):
            x = LEFT + BAR_WIDTH * share / 100
            align = "right" if share == 100 else "center" if share else "left"
            shapes += [
                Polyline(((x, y + 6), (x, y + 11)), INK, 1),
                Label(f"{share}%", x, y + 23, 15, INK, align),
            ]
        return Scene(right + LEFT, y + 40, shapes, PAPER)


class Estimate(NamedTuple):
    """A measured value with its 95% interval. `figures` is the same in writing."""

    title: str
    value: float
    low: float
    high: float
    figures: str


def interval_plot(groups: Mapping[str, Sequence[Estimate]], ticks: range, axis: str) -> Drawing:
    """Draw each estimate as a dot on its interval, under its group's heading."""
    shapes, lines, y, right = list[Shape](), [], 0, LEFT + BAR_WIDTH

    def x_of(value: float) -> float:
        return LEFT + 8 + (BAR_WIDTH - 22) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for heading, estimates in groups.items():
        shapes.append(Label(heading, LEFT, y := y + 22, 17, INK, "left", bold=True))
        lines.append(heading)
        y += 4
        for title, value, low, high, figures in estimates:
            y += 40
            shapes += [
                Label(title, LEFT, y - 17, 15, INK, "left"),
                Label(figures, right, y - 17, 15, INK, "right"),
                Box(Rect(LEFT, y - 7, BAR_WIDTH, 14), COLOURS["lost"], radius=0),
                Box(Rect(x_of(0) - 1, y - 7, 2, 14), NOUGHT, radius=0),
                *_interval(x_of(low), x_of(high), y),
                Box(Rect(x_of(value) - 4, y - 4, 8, 8), COLOURS["won"], INK, radius=4),
            ]
            lines.append(f"{title}: {figures}")
        y += 18
        shapes += [Label(str(tick), x_of(tick), y, 13, INK) for tick in ticks]
        y += 6
    shapes.append(Label(f"{axis}, with 95% intervals", LEFT + BAR_WIDTH / 2, y + 14, 15, INK))
    return Drawing(Scene(right + LEFT, y + 32, shapes, PAPER), "\n".join(lines))


def _interval(low: float, high: float, y: float) -> list[Shape]:
    ends = (((x, y - 5), (x, y + 5)) for x in (low, high))
    return [Polyline(points, INK, 1.5) for points in (((low, y), (high, y)), *ends)]


def _legend() -> list[Shape]:
    shapes = _interval(LEFT + 300, LEFT + 320, 22)
    for x, (name, colour) in zip((0, 80, 215), COLOURS.items(), strict=True):
        shapes.append(Box(Rect(LEFT + x, 15, 20, 14), colour, radius=0))
        shapes.append(Label(name, LEFT + x + 26, 22, 15, INK, "left"))
    return [*shapes, Label("95% interval", LEFT + 326, 22, 15, INK, "left")]
