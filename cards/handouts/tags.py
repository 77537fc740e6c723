"""The marks that other tools have taught teachers: cell tags, and nbgrader's and Otter's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from cards.handouts.running import Cells
from cards.handouts.sections import is_answer_title
from cards.handouts.stripping import parse

KEEP = "keep-answer"  # our own tag, for a worked example
CODE_GAP, PROSE_GAP = "# YOUR CODE HERE", "YOUR ANSWER HERE"
_FLAGS = re.M | re.S | re.I
_MARK = r"^[^\w\n]*(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)\b"
_REGION = r"^([ \t]*)[^\w\n]*BEGIN ({})\b.*?^[^\w\n]*END \2\b[^\n]*(\n?)"
_SOLUTION_LINE = r"^([ \t]*)([\w., \[\]]+= *(?!=))?[^#\s][^\n]*?# ?SOLUTION\b[^\n]*(\n?)"
_COMMENT = re.compile(r"^([ \t]*)#(?:@title)?(.*)", re.M)
_OTTER_ONLY = r"^[^\n]*# ?(SOLUTION NO PROMPT|SEED|(BEGIN|END) PROMPT)[ \t]*$\n?"
_OTTER_BLOCK = r"\s*# (BEGIN|END|ASSIGNMENT) (QUESTION|SOLUTION|TESTS|PROMPT|CONFIG)\b"


def has(cell: NotebookNode, *tags: str) -> bool:
    """nbconvert's manual writes `remove_cell`, and Jupyter Book's `remove-cell`."""
    return any(own.replace("_", "-").lower() in tags for own in cell.metadata.get("tags", []))


def is_removed(cell: NotebookNode) -> bool:
    return has(cell, "remove-cell") or (cell.cell_type != "code" and has(cell, "remove-input"))


def is_answer(cell: NotebookNode) -> bool:
    is_hidden_test = re.match(r"\s*#+ ?(HIDDEN|IGNORE|Hidden Test)[ #]*\n", cell.source)
    return has(cell, "answer", "answers", "solution", "solutions") or bool(is_hidden_test)


def otter_blocks(cells: Cells) -> Iterator[tuple[int, str]]:
    """Otter opens and closes blocks with raw cells. Yields those, and the cells in its blocks.

    Each number comes with "MARK", "SOLUTION" or "TESTS".
    """
    block = ""
    for number, cell in cells.items():
        if cell.cell_type == "raw" and (mark := re.match(_OTTER_BLOCK, cell.source, re.I)):
            is_open = mark[1].upper() == "BEGIN" and mark[2].upper() in ("SOLUTION", "TESTS")
            block = mark[2].upper() if is_open else ""
            yield number, "MARK"
        elif block:
            yield number, block


def without_regions(source: str, is_code: bool, is_solution: bool = False) -> str:
    """As nbgrader or Otter would release it, but with a gap that does not raise.

    A cell that `is_solution` and has no marks is all one gap. Raises ValueError for a stray mark.
    """
    rest = re.sub(_REGION.format("HIDDEN TESTS|MARK SCHEME"), "", source, flags=_FLAGS)
    rest = re.sub(_OTTER_ONLY, "", rest, flags=re.M)
    gaps = (CODE_GAP, f"...  {CODE_GAP}") if is_code else (PROSE_GAP,)
    for gap in gaps:
        text = re.sub(_REGION.format("SOLUTION"), rf"\1{gap}\3", rest, flags=_FLAGS)
        if is_code:
            text = re.sub(_SOLUTION_LINE, rf"\1\2...  {CODE_GAP}\3", text, flags=re.M)
            text = text if is_solution and text == rest else _without_titled(text, gap)
        if parse(text):
            break
    if stray := re.search(_MARK, text, _FLAGS):
        raise ValueError(f"has {stray[0].strip()}, and nothing to match it")
    # A mark on one line of a longer statement would leave the rest of it.
    is_broken = is_code and parse(source) and not parse(text)
    return gaps[0] if is_broken or (is_solution and text == rest) else text


def _without_titled(code: str, gap: str) -> str:
    """A comment such as `# Solution` takes the rest of its block, unless that has a gap already."""
    for comment in reversed([*_COMMENT.finditer(code)]):
        before, after = code[: comment.start()], code[comment.end() :]
        indent = comment[1] if before.strip() else ""
        block = re.match(rf"(\s*\n{indent}.*)*", after)
        # Among a teacher's exercises it only labels their solutions, which are emptied later.
        is_label = before.strip() and "Exercise(" in code
        if block and is_answer_title(comment[2]) and not (is_label or CODE_GAP in block[0]):
            code = f"{before}{indent}{gap}{after[block.end() :]}"
    return code
