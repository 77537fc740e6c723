"""Renders each widget as HTML for a printed page, mostly in the exported notebook's kernel."""

from __future__ import annotations

import io
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from functools import singledispatch
from html import escape
from typing import Any

import ipywidgets as ipw
from IPython.core.getipython import get_ipython
from IPython.display import HTML, display
from PIL import Image

from cards.book.figures import Drawing
from cards.core.errors import IllegalMove
from cards.core.game import Game
from cards.core.move import Move
from cards.core.state import State
from cards.core.words import count, listing
from cards.lessons.steps import Exercise, Page, step_marks, step_paragraphs
from cards.lessons.widgets.annotated import Annotated
from cards.lessons.widgets.practice import Practice
from cards.lessons.widgets.walkthrough import Walkthrough
from cards.table.layouts import lay_out
from cards.table.view import marks, speech
from cards.table.view.layout import Layout, Viewport
from cards.table.view.printing import on_paper
from cards.table.view.scene import DENSITY, FELT, SHEETS, MimeBundle, Scene, Shape, Sprite
from cards.table.view.svg import place, svg
from cards.table.widgets.choosers import Typed, Variants
from cards.table.widgets.explorer import Explorer
from cards.table.widgets.panel import Panel
from cards.table.widgets.replay import Replay
from cards.table.widgets.rules_lab import RulesLab
from cards.table.widgets.table import Table

VIEWPORT = Viewport(240)  # low, so that tables are laid out compactly
IN_WORDS = 30  # the most moves to describe in words; more are given in notation


def install(answers: bool) -> None:
    """From now on, have IPython display every type that `to_html` knows in that form."""

    def show(thing: object) -> MimeBundle:
        return {"text/html": to_html(thing, answers)}, {}

    shell: Any = get_ipython()
    formatter = shell.display_formatter.mimebundle_formatter
    for kind in to_html.registry.keys() - {object}:
        formatter.for_type(kind, show)
    shell.display_formatter.ipython_display_formatter.for_type(
        Panel, lambda panel: display(HTML(to_html(panel, answers)))
    )


@singledispatch
def to_html(thing: object, answers: bool) -> str:
    """Return the printed form of a widget or a game. `answers` adds each exercise's answer."""
    return ""


@to_html.register(ipw.Widget)
def _widget(widget: Any, answers: bool) -> str:
    """Another library's widget: a box shows its children, and a control shows its value."""
    if isinstance(widget, ipw.Output):  # only the client knows its outputs: see markup.output
        return f'<div data-output="{widget.model_id}"></div>'
    if isinstance(widget, ipw.HTML | ipw.HTMLMath):
        return f"<div>{widget.value}</div>"
    if isinstance(widget, ipw.Image) and widget.format != "url":
        source = f"data:image/{widget.format};base64,{b64encode(widget.value).decode()}"
        return f'<img alt="{escape(widget.tooltip or "A picture")}" src="{source}">'
    value = getattr(widget, "label", None) or getattr(widget, "value", None)
    if isinstance(value, str | int | float | tuple) and not isinstance(widget, ipw.Password):
        name = getattr(widget, "description", "").rstrip(": ")
        return f"<p>{escape(f'{name}: {value}' if name else str(value))}</p>"
    return "".join(to_html(child, answers) for child in getattr(widget, "children", ()))


@to_html.register
def _state(state: State, answers: bool) -> str:
    deal = "" if state.number is None else f", deal {state.number}"
    return _figure(_board(state), f"{state.title}{deal}")


@to_html.register
def _game(game: Game, answers: bool) -> str:
    return to_html(game.state, answers)


@to_html.register
def _table(table: Table, answers: bool) -> str:
    return to_html(table.game, answers)


@to_html.register
def _drawing(drawing: Drawing, answers: bool) -> str:
    return _figure(picture(drawing.scene, drawing.text))


@to_html.register
def _panel(panel: Panel, answers: bool) -> str:
    scene, text = panel.still()
    return _figure(picture(scene, text)) if scene else f"<pre>{escape(text)}</pre>"


@to_html.register
def _explorer(explorer: Explorer, answers: bool) -> str:
    scene, text = explorer.still()
    return _figure(picture(scene, text), text)


@to_html.register
def _variants(menu: Variants, answers: bool) -> str:
    choices = "".join(f"<li>{escape(choice)}</li>" for choice in menu.menu.options)
    heading = f"<p><b>{escape(menu.menu.description)}.</b> The first is pictured.</p>"
    return f"{heading}<ul>{choices}</ul>{to_html(menu.table, answers)}"


@to_html.register
def _typed(typed: Typed, answers: bool) -> str:
    return f"<pre>{escape(typed.box.value)}</pre>{to_html(typed.table, answers)}"


@to_html.register
def _rules_lab(lab: RulesLab, answers: bool) -> str:
    rows = "".join(
        f"<tr><th>{escape(menu.description)}</th><td><b>{escape(menu.value)}</b></td>"
        f"<td>{escape(listing((o for o in menu.options if o != menu.value), 'or'))}</td></tr>"
        for menu in lab.applying()
    )
    table = f"<table><tr><th>Rule</th><th>In this mix</th><th>Or else</th></tr>{rows}</table>"
    return f"{table}<p>{escape(lab.note.text)}</p>{to_html(lab.table, answers)}"


@to_html.register
def _page(page: Page, answers: bool) -> str:
    words, parts = step_paragraphs(page), []
    for version in page.versions:
        title = f"<p><b>{escape(version.title)}</b></p>"
        parts.append(_with_board(version, [*words, title, *step_paragraphs(version)[1:]]))
        words = []
    return "".join(parts) or _with_board(page, words)


def _with_board(page: Page, words: list[str]) -> str:
    if page.shows:
        words += ["<p><b>The play that is marked:</b></p>", _moves(page.state, page.answer())]
    if page.refused:
        try:
            page.state.step(page.refused)
        except IllegalMove as error:
            words.append(f"<p><b>Not allowed:</b> {escape(str(error))}.</p>")
    return _step(words, _board(page.state, lambda view: step_marks(page, view), page.dealt))


@to_html.register
def _exercise(exercise: Exercise, answers: bool) -> str:
    words = step_paragraphs(exercise)
    if answers and (moves := exercise.worked[1]):
        answer = _moves(exercise.state, moves)
        words.append(f'<details class="answer"><summary>An answer</summary>{answer}</details>')
    board = _board(exercise.state, lambda view: step_marks(exercise, view))
    return _step(words, board, "step exercise")


@to_html.register
def _walkthrough(tour: Walkthrough, answers: bool) -> str:
    steps = "".join(to_html(step, answers and tour.helps) for step in tour.steps)
    return f'<div class="numbered">{steps}</div>' if len(tour.steps) > 1 else steps


@to_html.register
def _practice(practice: Practice, answers: bool) -> str:
    return "".join(to_html(puzzle, answers) for puzzle in practice.samples())


@to_html.register
def _replay(replay: Replay, answers: bool) -> str:
    opening, moves = replay.board.game.opening, replay.moves
    words = [f"<p><b>{count(len(moves), 'move')} from this position</b></p>"]
    return _step([*words, _moves(opening, moves)], _board(opening))


@to_html.register
def _annotated(replay: Annotated, answers: bool) -> str:
    game, moves = Game(replay.board.game.opening), replay.moves
    opening = game.opening
    parts = [f"<p>{escape(opening.title)}, deal {opening.number}, won in {len(moves)} moves.</p>"]
    for number, (at, stop) in enumerate(sorted(replay.stops.items()), 1):
        parts.append(_notation(moves[len(game.history) : at]))
        game.step_all(moves[len(game.history) : at])
        board = _board(game.state, lambda view: marks.suggestion(view, moves[len(game.history)]))
        words = (
            f'<p class="cards-heading">Stop {number} of {len(replay.stops)}</p>',
            f"<p>{escape(stop.question)}</p>",
            f"<p><b>Move {at + 1}.</b> {escape(game.step(moves[at]).caption)}</p>",
            f"<p>{escape(stop.note)}</p>",
        )
        parts.append(_step(words, board))
    return "".join([*parts, _notation(moves[len(game.history) :])])


def _board(
    state: State,
    marked: Callable[[Layout], list[Shape]] = lambda view: [],
    dealt: int | None = None,
) -> str:
    view = lay_out(state, VIEWPORT)
    view = view if dealt is None else view.while_dealing(dealt)
    scene = Scene(view.width, view.height, [*view.shapes(), *marked(view)])
    return picture(scene, speech.aloud(f"{state.title}\n{speech.describe(view)}"))


def _figure(drawn: str, caption: str = "") -> str:
    return f"<figure>{drawn}<figcaption>{escape(caption)}</figcaption></figure>"


def _step(words: Iterable[str], drawn: str, css_class: str = "step") -> str:
    return f'<section class="{css_class}"><div>{"".join(words)}</div>{drawn}</section>'


def _moves(state: State, moves: Sequence[Move]) -> str:
    if len(moves) > IN_WORDS:
        return _notation(moves, "")
    game = Game(state)
    return f"<ol>{''.join(f'<li>{escape(game.step(move).caption)}</li>' for move in moves)}</ol>"


def _notation(moves: Sequence[Move], lead: str = "Play goes on: ") -> str:
    notation = escape(", ".join(map(str, moves)))
    return f'<p class="passing">{lead}{notation}</p>' if moves else ""


# Tables are drawn as SVG. They share one image of each card, to keep the page small.

_USE = re.compile(r'href="#(card-([a-z-]+?)-(two|four)-([\w-]+))"')


def picture(scene: Scene, alt: str) -> str:
    """Return a scene as inline SVG for white paper. Its cards refer to `card_symbols`."""

    def card(sprite: Sprite) -> str:
        name = f"card-{sprite.sheet.name}-{'four' if scene.four_colour else 'two'}-{sprite.face}"
        return f'<use href="#{name}" {place(*sprite.bounds)}/>'

    scene = on_paper(scene) if scene.ground == FELT else scene
    # Cards drawn small on a wide table need the whole width of the paper.
    is_small = any(isinstance(shape, Sprite) and shape.scale < 0.8 for shape in scene.shapes)
    css_class = "picture wide" if is_small and scene.width > 900 else "picture"
    return svg(
        scene,
        card,
        f'class="{css_class}" width="{scene.width}" role="img" aria-label="{escape(alt)}"',
    )


def card_symbols(html: str) -> str:
    """Return a hidden SVG that defines each card used by the pictures in `html`."""
    symbols = []
    for name, size, colours, face in sorted({*_USE.findall(html)}):
        sheet, file = SHEETS[size], io.BytesIO()
        x, y, w, h = (DENSITY * at for at in sheet.cell(face))
        with Image.open(sheet.path(four_colour=colours == "four")) as whole:
            whole.crop((x, y, x + w, y + h)).save(file, "PNG")
        source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
        image = f'<image width="{w}" height="{h}" href="{source}"/>'
        symbols.append(f'<symbol id="{name}" viewBox="0 0 {w} {h}">{image}</symbol>')
    return f'<svg class="pack" aria-hidden="true">{"".join(symbols)}</svg>' if symbols else ""
