"""Takes the answers out of a notebook's cells, by their structure alone. Nothing is run here.

An answer is known by a cell's tag, by a marker of nbgrader or Otter, or by the title of a fold,
section or comment. docs/handouts.md lists each form.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token
from nbformat import NotebookNode

from cards.core.errors import quote
from cards.handouts.detection import Words
from cards.handouts.python_code import parse, with_show_me_off, without_solutions
from cards.handouts.running import Cells, ExportError

KEEP_TAG = "keep-answer"  # the tag for a worked example, which students should see
CODE_GAP, PROSE_GAP = "# YOUR CODE HERE", "YOUR ANSWER HERE"

# The markers of nbgrader and Otter.
_FLAGS = re.M | re.S | re.I
_MARKER = r"^[^\w\n]*(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)\b"
_REGION = r"^([ \t]*)[^\w\n]*BEGIN ({})\b.*?^[^\w\n]*END \2\b[^\n]*(\n?)"
_SOLUTION_LINE = r"^([ \t]*)([\w., \[\]]+= *(?!=))?[^#\s][^\n]*?# ?SOLUTION\b[^\n]*(\n?)"
_COMMENT = re.compile(r"^([ \t]*)#(?:@title)?(.*)", re.M)
_OTTER_ONLY = r"^[^\n]*# ?(SOLUTION NO PROMPT|SEED|(BEGIN|END) PROMPT)[ \t]*$\n?"
_OTTER_BLOCK = r"\s*# (BEGIN|END|ASSIGNMENT) (QUESTION|SOLUTION|TESTS|PROMPT|CONFIG)\b"

BOLD_LEVEL = 7  # the level of a title in bold or before a colon, below all six heading levels

# "A worked answer" and "Exercise 2: solution", but not "Your answer" or "Answer these".
_TITLE = re.compile(
    r"(.*([\d:.)–—-]|['’]s))?\W*"
    r"((a|an|the|one|my|worked|model|sample|example|possible|suggested|correct|full) )*"
    r"(answer|solution)s?( key)?\s*(([\d:(.,!#–—-]|(to|for|of|(?<=s )and)\b).*|\W*)",
    re.I,
)
_FOLD = re.compile(r"<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary>", re.I | re.S)
_BREAK = re.compile(r"(?<=\n)|(?<=[.?!] )(?=\*|<b>|<strong>)")  # where a label may begin
_BLANK = re.compile(r"[_.… ]{3,}")  # a blank for a student to fill in


def remove_answers(
    cells: Cells, solutions: Collection[Words], notebook: str, games: Collection[str] = ()
) -> Iterator[str]:
    """Edit `cells` in place, and yield a sentence for each change. Raises ExportError.

    `solutions` has the words of each exercise's solution. `notebook` is its name, for messages.
    `games` are its variables that hold a game's class.
    """
    otter, sections = dict(_otter_blocks(cells)), AnswerSections()
    for number, cell in [*cells.items()]:
        name, source, block = f"cell {number} of {notebook}", cell.source, otter.get(number)
        prose, titles = _without_folds(source) if cell.cell_type == "markdown" else ("", [])
        is_kept = has_tag(cell, KEEP_TAG)
        prose, section_titles = sections.without_answers(prose, is_kept)
        titles += section_titles
        if is_kept:
            continue
        is_whole_cell = bool(titles) and not prose.strip()
        if is_whole_cell or block in ("MARK", "TESTS") or is_answer_cell(cell):
            del cells[number]
            why = f", under {quote(titles[0])}" if is_whole_cell else ""
            if block != "MARK":
                yield f"Took out {name}{why}."
            continue
        yield from (f"Took {quote(title)} out of {name}." for title in titles)
        cell.source = prose if titles else source
        yield from _remove_marked(cell, block == "SOLUTION", solutions, name, games)


def _remove_marked(
    cell: NotebookNode,
    is_solution: bool,
    solutions: Collection[Words],
    name: str,
    games: Collection[str],
) -> Iterator[str]:
    """Remove a cell's marked regions and solution literals, and turn Show me off."""
    source, is_code = cell.source, cell.cell_type == "code"
    is_solution |= bool(cell.metadata.get("nbgrader", {}).get("solution"))
    try:
        text = _without_regions(source, is_code, is_solution)
        text = without_solutions(text, solutions) if is_code else text
        cell.source = with_show_me_off(text, games) if is_code else text
    except ValueError as error:
        raise ExportError(f"{name} {error}") from None
    if text != source:
        yield f"Took a solution out of {name}."
    if cell.source != text:
        yield f"Turned Show me off in {name}."
    for picture in [*cell.get("attachments", {})]:
        if f"attachment:{picture}" not in unquote(cell.source):  # it was in an answer
            del cell.attachments[picture]


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    """Whether a cell has any of the tags. `remove_cell` (nbconvert's spelling) is `remove-cell`."""
    return any(own.replace("_", "-").lower() in tags for own in cell.metadata.get("tags", []))


def is_removed(cell: NotebookNode) -> bool:
    """Whether a tag hides the whole cell from every reader, with or without answers."""
    return has_tag(cell, "remove-cell") or (
        cell.cell_type != "code" and has_tag(cell, "remove-input")
    )


def is_answer_cell(cell: NotebookNode) -> bool:
    """Whether the whole cell is an answer, by its tag or by Otter's comment for a hidden test."""
    is_hidden_test = re.match(r"\s*#+ ?(HIDDEN|IGNORE|Hidden Test)[ #]*\n", cell.source)
    return has_tag(cell, "answer", "answers", "solution", "solutions") or bool(is_hidden_test)


def _otter_blocks(cells: Cells) -> Iterator[tuple[int, str]]:
    """Otter opens and closes its blocks with raw cells. Yield the number and kind of each cell.

    The kind is "MARK" for such a raw cell, and "SOLUTION" or "TESTS" for a cell inside a block.
    """
    block = ""
    for number, cell in cells.items():
        if cell.cell_type == "raw" and (mark := re.match(_OTTER_BLOCK, cell.source, re.I)):
            is_open = mark[1].upper() == "BEGIN" and mark[2].upper() in ("SOLUTION", "TESTS")
            block = mark[2].upper() if is_open else ""
            yield number, "MARK"
        elif block:
            yield number, block


def _without_regions(source: str, is_code: bool, is_solution: bool = False) -> str:
    """Remove marked regions as nbgrader or Otter would, but leave a gap that does not raise.

    A cell that `is_solution` and has no markers becomes one gap. Raises ValueError for a marker
    that has no partner.
    """
    rest = re.sub(_REGION.format("HIDDEN TESTS|MARK SCHEME"), "", source, flags=_FLAGS)
    rest = re.sub(_OTTER_ONLY, "", rest, flags=re.M)
    gaps = (CODE_GAP, f"...  {CODE_GAP}") if is_code else (PROSE_GAP,)
    for gap in gaps:
        text = re.sub(_REGION.format("SOLUTION"), rf"\1{gap}\3", rest, flags=_FLAGS)
        if is_code:
            text = re.sub(_SOLUTION_LINE, rf"\1\2...  {CODE_GAP}\3", text, flags=re.M)
            text = text if is_solution and text == rest else _without_commented_solutions(text, gap)
        if parse(text):
            break
    if stray := re.search(_MARKER, text, _FLAGS):
        raise ValueError(f"has {stray[0].strip()}, and nothing to match it")
    # A marker on one line of a longer statement leaves broken code, so the whole cell goes.
    is_broken = is_code and parse(source) and not parse(text)
    return gaps[0] if is_broken or (is_solution and text == rest) else text


def _without_commented_solutions(code: str, gap: str) -> str:
    """Replace the block after a comment such as `# Solution` with a gap, unless it has one."""
    for comment in reversed([*_COMMENT.finditer(code)]):
        before, after = code[: comment.start()], code[comment.end() :]
        indent = comment[1] if before.strip() else ""
        block = re.match(rf"(\s*\n{indent}.*)*", after)
        # In a cell that sets exercises, the comment only labels solutions that are emptied later.
        is_label = before.strip() and "Exercise(" in code
        if block and is_answer_title(comment[2]) and not (is_label or CODE_GAP in block[0]):
            code = f"{before}{indent}{gap}{after[block.end() :]}"
    return code


def is_answer_title(title: str) -> bool:
    """Whether a title, label or file name announces an answer."""
    return len(title) < 100 and bool(_TITLE.fullmatch(" ".join(title.split())))


def _without_folds(source: str) -> tuple[str, list[str]]:
    """Remove the `<details>` folds and HTML comments that hold answers. Also return their titles.

    A fold exists to hide something, so "answer" or "solution" anywhere in its title is enough.
    """
    for fold in _FOLD.finditer(source):
        title = " ".join(re.sub("<.*?>", "", fold[1]).split())
        if re.search(r"(?i)(?<!your )\b(answer|solution)s?\b", title):
            depth, end = 0, len(source)
            for tag in re.compile("<(/?)details[^>]*>", re.I).finditer(source, fold.start()):
                if not (depth := depth + (-1 if tag[1] else 1)):
                    end = tag.end()
                    break
            rest, titles = _without_folds(source[: fold.start()] + source[end:])
            return rest, [title, *titles]
    for comment in re.finditer(r"<!--(.*?)(:.*?)?-->", source, re.S):
        if is_answer_title(comment[1]):
            rest, titles = _without_folds(source.replace(comment[0], ""))
            return rest, [comment[1].strip(), *titles]
    return source, []


class AnswerSections:
    """Removes answer sections from a notebook's Markdown. Give it every cell, in order.

    A heading's section runs to the next heading of its level, across cells. A bold title's section
    runs to the next title, or to the end of its list item or cell; if the title ends its cell, the
    section is the next cell. `title` is that of the answer section now open, if any.
    """

    def __init__(self) -> None:
        self.title, self._level = "", 0

    def without_answers(self, source: str, is_kept: bool) -> tuple[str, list[str]]:
        """Return a cell's Markdown without answer sections, and their titles. Give "" for code.

        A cell that `is_kept` may end a section, but never begins one.
        """
        kept, titles, ends_with_title = [], [] if source else [self.title], False
        margin = 0  # the indent of a title in a list item; its section ends with that item
        for text, token in _blocks(source):
            level, title, words = _title("" if token.tag == "code" else text)
            indent = len(text) - len(text.lstrip(" "))
            is_emphasis = (
                level == BOLD_LEVEL and token.level > 1
            )  # bold, but within a list or quotation
            if indent < margin or (0 < level <= self._level and not is_emphasis):
                self.title, self._level, margin = "", 0, 0
            is_answer = level and is_answer_title(title) and not _BLANK.fullmatch(words)
            if is_answer and not (self.title or is_kept):
                self.title, self._level = title, level
                margin = indent if level == BOLD_LEVEL and indent > 1 else 0
            ends_with_title = not words and title == self.title
            kept.append("" if self.title else text)
            titles.append(self.title)
        if self._level == BOLD_LEVEL and not ends_with_title:
            self.title, self._level = "", 0
        return "".join(kept), [*filter(None, dict.fromkeys(titles))]


def _blocks(source: str) -> Iterator[tuple[str, Token]]:
    """Yield each paragraph, heading or code block. A label such as "Answer:" starts a new one."""
    lines = [f"{line}\n" for line in source.split("\n")]
    tokens = {token.map[0]: token for token in MarkdownIt().parse(source) if token.map}
    for start, end in pairwise([*tokens, len(lines)]):
        text, token = "".join(lines[start:end]), tokens[start]
        block, *rest = _BREAK.split(text) if token.type == "inline" else [text]
        for piece in rest:
            if _is_labelled(_render(piece)):
                yield block, token
                block = ""
            block += piece
        yield block, token


def _render(markdown: str) -> BeautifulSoup:
    return BeautifulSoup(MarkdownIt().render(markdown.lstrip()), "html.parser")


def _is_labelled(page: BeautifulSoup) -> bool:
    label, colon, _ = page.get_text().partition(":")
    return bool(colon) and is_answer_title(label)


def _title(block: str) -> tuple[int, str, str]:
    """Return a block's title level (0 if it has no title), its title, and the words after it."""
    page = _render(block)
    words = page.get_text().strip()
    first = next((string for string in page.strings if string.strip()), None)
    if first and (tag := first.find_parent(re.compile(r"^h[1-6]$"))):
        level, title = int(tag.name[1]), tag.get_text().strip()
    elif first and (tag := first.find_parent(["b", "strong"])):
        level, title = BOLD_LEVEL, tag.get_text().strip()
    else:
        level, title = BOLD_LEVEL * _is_labelled(page), words.partition(":")[0]
    return level, title, words.removeprefix(title).strip(": ")
