"""Takes the answers out of a notebook's cells, by their structure alone. Nothing is run here."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from urllib.parse import unquote

from nbformat import NotebookNode

from cards.core.errors import quote
from cards.handouts import tags
from cards.handouts.running import Cells, ExportError
from cards.handouts.sections import Sections, without_folds
from cards.handouts.spotting import Words
from cards.handouts.stripping import without_show_me, without_solutions


def remove_answers(cells: Cells, solutions: Collection[Words], notebook: str) -> Iterator[str]:
    """Changes `cells`, and yields a sentence for each change. Raises ExportError."""
    otter, sections = dict(tags.otter_blocks(cells)), Sections()
    for number, cell in [*cells.items()]:
        name, source, block = f"cell {number} of {notebook}", cell.source, otter.get(number)
        prose, titles = without_folds(source) if cell.cell_type == "markdown" else ("", [])
        is_kept = tags.has(cell, tags.KEEP)
        prose, more = sections.without_answers(prose, is_kept)
        if is_kept:
            continue
        is_all = bool(titles + more) and not prose.strip()
        if is_all or block in ("MARK", "TESTS") or tags.is_answer(cell):
            del cells[number]
            why = f", under {quote((titles + more)[0])}" if is_all else ""
            yield from [f"Took out {name}{why}."] * (block != "MARK")
            continue
        yield from (f"Took {quote(title)} out of {name}." for title in titles + more)
        cell.source = prose if titles + more else source
        yield from _remove_marked(cell, block == "SOLUTION", solutions, name)


def _remove_marked(
    cell: NotebookNode, is_solution: bool, solutions: Collection[Words], name: str
) -> Iterator[str]:
    source, is_code = cell.source, cell.cell_type == "code"
    is_solution |= bool(cell.metadata.get("nbgrader", {}).get("solution"))
    try:
        text = tags.without_regions(source, is_code, is_solution)
        text = without_solutions(text, solutions) if is_code else text
        cell.source = without_show_me(text) if is_code else text
    except ValueError as error:
        raise ExportError(f"{name} {error}") from None
    yield from [f"Took a solution out of {name}."] * (text != source)
    yield from [f"Turned Show me off in {name}."] * (cell.source != text)
    for picture in [*cell.get("attachments", {})]:
        if f"attachment:{picture}" not in unquote(cell.source):  # it was in an answer
            del cell.attachments[picture]
