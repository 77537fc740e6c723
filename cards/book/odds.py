"""Win rates as a table and as a plot. Each states its player, sample and unresolved share."""

from __future__ import annotations

import io
from collections.abc import Iterable
from dataclasses import dataclass

from cards.book.figures import PAPER, TextTable
from cards.core.registry import game_name
from cards.search.odds import stored_surveys
from cards.search.players import PLAYERS
from cards.search.survey import Survey
from cards.view.scene import GOLD, INK
from cards.view.still import Bundle, png_bundle


def _gather(what: Iterable[str | Survey]) -> list[Survey]:
    """A game's name stands for its stored surveys, from the weakest player to the strongest."""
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
    """The stored surveys of some games, or your own, with the commands that made them."""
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
    """A bar for each survey: the share won with its 95% interval, and the share unresolved."""
    return Plot(_gather(what))


@dataclass(frozen=True, repr=False)
class Plot:
    surveys: list[Survey]

    def __repr__(self) -> str:
        return "\n".join(map(str, self.surveys))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        from matplotlib.figure import Figure  # slow to load, and only this needs it

        surveys, y, ticks = self.surveys, 0.0, []
        figure = Figure(
            (8.8, 1.1 + 0.36 * len(surveys)), 160, facecolor=PAPER, layout="constrained"
        )
        axes = figure.add_subplot(facecolor=PAPER, xlim=(0, 100), xlabel="per cent of deals")
        for at, survey in enumerate(surveys):
            y -= 1.5 if at and survey.full_title != surveys[at - 1].full_title else 1
            ticks.append(y)
            won, open_ = 100 * survey.rate, 100 * survey.unresolved / (survey.played or 1)
            low, high = (100 * end for end in survey.interval)
            axes.barh(y, 100, 0.7, color="#e6e0cf", label=None if at else "lost")
            axes.barh(
                y,
                open_,
                0.7,
                won,
                color=GOLD,
                hatch="///",
                label=None if at else "unresolved",
                edgecolor=PAPER,
                linewidth=0,
            )
            axes.barh(y, won, 0.7, color="#5aa884", label=None if at else "won")
            axes.plot((low, high), (y, y), "|-", color=INK, label=None if at else "95% interval")
            words = f"{won:.1f}% of {survey.played:,}; {open_:.1f}% unresolved"
            axes.text(101.5, y, words, va="center", fontsize=9, color=INK)
        names = [f"{survey.full_title}: {survey.player}".replace("$", r"\$") for survey in surveys]
        axes.set_yticks(ticks, names)
        axes.tick_params(left=False)
        axes.spines[["top", "right", "left"]].set_visible(False)
        figure.legend(loc="outside upper center", ncols=4, frameon=False)
        file = io.BytesIO()
        figure.savefig(file, format="png")
        return png_bundle(file.getvalue(), 880, repr(self))
