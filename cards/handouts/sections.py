"""Folds and sections whose titles say that they are the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token

BOLD = 7  # the level of a title in bold, or before a colon: it is below every heading

# "A worked answer" and "Exercise 2: solution", but not "Your answer" or "Answer these".
_TITLE = re.compile(
    r"(.*([\d:.)–—-]|['’]s))?\W*"
    r"((a|an|the|one|my|worked|model|sample|example|possible|suggested|correct|full) )*"
    r"(answer|solution)s?( key)?\s*(([\d:(.,!#–—-]|(to|for|of|(?<=s )and)\b).*|\W*)",
    re.I,
)
_FOLD = re.compile(r"<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary>", re.I | re.S)
_BREAK = re.compile(r"(?<=\n)|(?<=[.?!] )(?=\*|<b>|<strong>)")  # where a label may begin
_BLANK = re.compile(r"[_.… ]{3,}")  # for a student to write on


def is_answer_title(title: str) -> bool:
    return len(title) < 100 and bool(_TITLE.fullmatch(" ".join(title.split())))


def without_folds(source: str) -> tuple[str, list[str]]:
    """Markdown without them, and their titles. A fold hides something, so one word is enough."""
    for fold in _FOLD.finditer(source):
        title = " ".join(re.sub("<.*?>", "", fold[1]).split())
        if re.search(r"(?i)(?<!your )\b(answer|solution)s?\b", title):
            depth, end = 0, len(source)
            for tag in re.compile("<(/?)details[^>]*>", re.I).finditer(source, fold.start()):
                if not (depth := depth + (-1 if tag[1] else 1)):
                    end = tag.end()
                    break
            rest, titles = without_folds(source[: fold.start()] + source[end:])
            return rest, [title, *titles]
    for comment in re.finditer(r"<!--(.*?)(:.*?)?-->", source, re.S):
        if is_answer_title(comment[1]):
            rest, titles = without_folds(source.replace(comment[0], ""))
            return rest, [comment[1].strip(), *titles]
    return source, []


class Sections:
    """Reads a notebook's Markdown in order. `title` is that of the answer which is under way.

    A heading's section runs to the next heading of its level. A bold title's runs to the next
    title, or the end of its list item or cell; but if nothing follows it there, to the end of the
    next cell.
    """

    def __init__(self) -> None:
        self.title, self._level = "", 0

    def without_answers(self, source: str, is_kept: bool) -> tuple[str, list[str]]:
        """One cell's Markdown without them, and their titles. Give "" for a cell of code.

        A cell that `is_kept` may end a section, but begins none.
        """
        kept, titles, is_last = [], [] if source else [self.title], False
        margin = 0  # of a title inside a list item, which ends where the indenting does
        for text, token in _blocks(source):
            level, title, words = _title("" if token.tag == "code" else text)
            indent = len(text) - len(text.lstrip(" "))
            is_stress = level == BOLD and token.level > 1  # bold, but within a list or quotation
            if indent < margin or (0 < level <= self._level and not is_stress):
                self.title, self._level, margin = "", 0, 0
            is_answer = level and is_answer_title(title) and not _BLANK.fullmatch(words)
            if is_answer and not (self.title or is_kept):
                self.title, self._level = title, level
                margin = indent if level == BOLD and indent > 1 else 0
            is_last = not words and title == self.title
            kept.append("" if self.title else text)
            titles.append(self.title)
        if self._level == BOLD and not is_last:
            self.title, self._level = "", 0
        return "".join(kept), [*filter(None, dict.fromkeys(titles))]


def _blocks(source: str) -> Iterator[tuple[str, Token]]:
    """Each paragraph, heading or listing. A label such as "Answer:" begins one, wherever it is."""
    lines = [f"{line}\n" for line in source.split("\n")]
    tokens = {token.map[0]: token for token in MarkdownIt().parse(source) if token.map}
    for start, end in pairwise([*tokens, len(lines)]):
        text, token = "".join(lines[start:end]), tokens[start]
        block, *rest = _BREAK.split(text) if token.type == "inline" else [text]
        for piece in rest:
            if _is_labelled(_page(piece)):
                yield block, token
                block = ""
            block += piece
        yield block, token


def _page(markdown: str) -> BeautifulSoup:
    return BeautifulSoup(MarkdownIt().render(markdown.lstrip()), "html.parser")


def _is_labelled(page: BeautifulSoup) -> bool:
    label, colon, _ = page.get_text().partition(":")
    return bool(colon) and is_answer_title(label)


def _title(block: str) -> tuple[int, str, str]:
    """Its level, or 0 if there is none; the title; and the words that follow it."""
    page = _page(block)
    words = page.get_text().strip()
    first = next((string for string in page.strings if string.strip()), None)
    if first and (tag := first.find_parent(re.compile(r"^h[1-6]$"))):
        level, title = int(tag.name[1]), tag.get_text().strip()
    elif first and (tag := first.find_parent(["b", "strong"])):
        level, title = BOLD, tag.get_text().strip()
    else:
        level, title = BOLD * _is_labelled(page), words.partition(":")[0]
    return level, title, words.removeprefix(title).strip(": ")
