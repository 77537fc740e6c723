"""Folds and sections whose titles say that they are the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

BOLD = 7  # the level of a title in bold, or before a colon: it is below every heading

# "A worked answer" and "Exercise 2: solution", but not "Your answer" or "Answer these".
_TITLE = re.compile(
    r"(.*([\d:.)–—-]|['’]s))?\W*"
    r"((a|an|the|one|my|worked|model|sample|example|possible|suggested|correct|full) )*"
    r"(answer|solution)s?( key)?\s*(([\d:(.,!#–—-]|(to|for|of|and)\b).*|\W*)",
    re.I,
)
_FOLD = re.compile(r"<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary>", re.I | re.S)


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
    return source, []


class Sections:
    """Reads a notebook's Markdown in order. `title` is that of the answer which is under way.

    A heading's section runs to the next heading of its level. A bold title's runs to the next
    title or the end of its cell; but if nothing follows it there, it is the next cell.
    """

    def __init__(self) -> None:
        self.title, self._level = "", 0

    def without_answers(self, source: str, is_kept: bool) -> tuple[str, list[str]]:
        """One cell's Markdown without them, and their titles. Give "" for a cell of code.

        A cell that `is_kept` may end a section, but begins none.
        """
        kept, titles, is_last = [], [] if source else [self.title], False
        for text, level, title, is_all in _blocks(source):
            if level and level <= self._level:
                self.title, self._level = "", 0
            if level and not (self.title or is_kept) and is_answer_title(title):
                self.title, self._level = title, level
            is_last = is_all and title == self.title
            kept.append("" if self.title else text)
            titles.append(self.title)
        if self._level == BOLD and not is_last:
            self.title, self._level = "", 0
        return "".join(kept), [*filter(None, dict.fromkeys(titles))]


def _blocks(source: str) -> Iterator[tuple[str, int, str, bool]]:
    """Each block's text; its title's level, or 0; its title; and whether that is all of it."""
    markdown, lines = MarkdownIt(), source.split("\n")
    starts = [token.map[0] for token in markdown.parse(source) if token.map and not token.level]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        text = "".join(f"{line}\n" for line in lines[start:end])
        page = BeautifulSoup(markdown.render(text), "html.parser")
        words = page.get_text().strip()
        first = next((string for string in page.strings if string.strip()), None)
        if first and (tag := first.find_parent(re.compile(r"^h[1-6]$"))):
            level, title = int(tag.name[1]), tag.get_text()
        elif first and (tag := first.find_parent(["b", "strong"])):
            level, title = BOLD, tag.get_text()
        else:
            title, colon, _ = words.partition(":")
            level = BOLD * bool(colon and not page.pre and is_answer_title(title))
        yield text, level, title.strip(), words.rstrip(":") == title.strip().rstrip(":")
