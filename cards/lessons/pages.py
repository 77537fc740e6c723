"""How a step of a walk-through reads, and what it marks on its board."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Iterable

from cards.core.words import count
from cards.lessons.steps import Exercise, Page
from cards.table.view import marks
from cards.table.view.layout import Layout
from cards.table.view.scene import Shape


def numbered(titles: Iterable[str]) -> list[str]:
    """The titles, told apart where they repeat."""
    seen, names = Counter[str](), []
    for title in titles:
        seen[title] += 1
        names.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return names


def step_marks(step: Page | Exercise, view: Layout) -> list[Shape]:
    shapes = [shape for what in step.marks for shape in marks.pointer(view, str(what))]
    if isinstance(step, Page) and step.shows:
        shapes += marks.suggestion(view, step.answer()[0])
    return shapes


def step_paragraphs(step: Page | Exercise) -> list[str]:
    """As HTML."""
    text = html.escape(step.text)
    if isinstance(step, Page):
        text = re.sub(r"\*(.+?)\*", r"<b>\1</b>", text)
    elif step.within:
        text += f" You have {count(step.within, 'move')}."
    paragraphs = [f'<p class="cards-heading">{html.escape(step.title)}</p>']
    paragraphs += [f"<p>{part}</p>" for part in text.split("\n\n") if part]
    rule = step.state.rule(step.rule or "")
    if isinstance(step, Page) and rule and step.quote:
        ruling = rule.ruling if step.quote == "ruling" else None
        name, words = (
            ("Our ruling", f"{ruling.gap} {ruling}") if ruling else ("The rule", rule.text)
        )
        paragraphs.append(f'<p class="cards-quote"><b>{name}.</b> {html.escape(words)}</p>')
    return paragraphs
