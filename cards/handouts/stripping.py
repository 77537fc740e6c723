"""A cell's Python without its solutions, and with Show me off. All else stays as it was typed."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator

from cards.handouts.spotting import Words, words_of

# Here a move is played or belongs to the question, even if it is also some exercise's solution.
_CALLS = {"step", "step_all", "Page"}
_KEYWORDS = {"barred", "title", "rule", "prompt", "clue", "goal", "marks"}


def parse(source: str) -> ast.Module | None:
    """IPython's `%` and `!` lines are read as comments of the same length."""
    for text in (source, re.sub(r"(?m)^([ \t]*)(\w+ *= *)?[%!].", r"\g<1>0#", source)):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return None


def imports(source: str) -> Iterator[str]:
    """The top-level modules that some code imports, wherever in it."""
    for node in _nodes(source):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [str(node.module)]
        elif isinstance(node, ast.Call) and _name(node) in ("__import__", "import_module"):
            names = [*filter(None, map(_literal, node.args[:1]))]
        yield from filter(None, (name.partition(".")[0] for name in names))


def strings(source: str) -> Iterator[str]:
    """The string literals in some code. Those in comments do not count."""
    for node in _nodes(source):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def calls(source: str, function: str) -> bool:
    return any(_name(node) == function for node in _nodes(source))


def without_solutions(source: str, solutions: Collection[Words]) -> str:
    """An exercise loses its `solution=`, and a solution written anywhere else becomes empty."""

    def cuts(node: ast.AST) -> Iterator[tuple[ast.expr | ast.keyword, str]]:
        if isinstance(node, ast.expr) and words_of(_literal(node)) in solutions:
            yield node, '""' if isinstance(node, ast.Constant) else "[]"
            return
        keys = [*getattr(node, "keys", []), getattr(node, "slice", None)]  # of a dict, or into one
        for child in ast.iter_child_nodes(node) if _name(node) not in _CALLS else ():
            keyword = child.arg if isinstance(child, ast.keyword) else ""
            if keyword == "solution" and _name(node) == "Exercise":
                yield child, ""  # type: ignore[misc]
            elif not (keyword in _KEYWORDS or child in keys or isinstance(child, ast.JoinedStr)):
                yield from cuts(child)

    tree, text = parse(source), source.encode()
    for node, blank in sorted(cuts(tree) if tree else (), key=lambda cut: _span(source, cut[0]))[
        ::-1
    ]:
        start, end = _span(source, node)
        before, after = text[:start], text[end:]
        text = before + blank.encode() + after if blank else _close_up(before, after)
    return text.decode()


def without_show_me(source: str) -> str:
    """Each walk-through that does not say gets `show_me=False`, except the book's own.

    Raises ValueError if the function goes by another name, under which its calls would be missed.
    """
    nodes, text = _nodes(source), source.encode()
    calls = [node for node in nodes if isinstance(node, ast.Call) and _name(node) == "walkthrough"]
    for node in nodes:
        is_renamed = isinstance(node, ast.alias) and node.name == "walkthrough" and node.asname
        is_passed = getattr(node, "attr", "") == "walkthrough"
        if is_renamed or (is_passed and node not in [call.func for call in calls]):
            raise ValueError("gives `walkthrough` another name, so Show me cannot be turned off")
    for call in sorted(calls, key=lambda call: _span(source, call), reverse=True):
        given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        if len(given) == 1 and not isinstance(given[0], ast.Constant):
            start, end = _span(source, given[0])
            close = _span(source, call)[1] - 1
            if end > close:  # a generator, whose brackets are the call's own
                text = b"%s(%s, show_me=False)%s" % (text[:start], text[start:end], text[end:])
            else:
                comma = b"" if re.search(rb"^[^#\n]*,", text[end:close], re.M) else b","
                text = b"%s%s show_me=False%s" % (text[:close], comma, text[close:])
    return text.decode()


def _nodes(source: str) -> list[ast.AST]:
    return [*ast.walk(tree)] if (tree := parse(source)) else []


def _span(source: str, node: ast.expr | ast.keyword) -> tuple[int, int]:
    """In bytes, as a node's columns are."""
    lines = source.encode().splitlines(keepends=True)
    start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
    return start, len(b"".join(lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)


def _close_up(before: bytes, after: bytes) -> bytes:
    """Where an argument was, less its comma and comment, and its line if it had one to itself."""
    if comma := re.match(rb"\s*,[ \t]*", after):
        after = after[comma.end() :]
    else:
        before = re.sub(rb",[ \t]*\Z", b"", before)
    after = re.sub(rb"\A[ \t]*#.*", b"", after)
    return (before.rstrip() if after.startswith(b"\n") else before) + after


def _name(node: ast.AST) -> str:
    """Of the function that a node calls, if it is a call."""
    called = getattr(node, "func", None)
    return str(getattr(called, "attr", getattr(called, "id", "")))


def _literal(node: ast.expr) -> str:
    """A text, or a list of texts as one; empty for anything else."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    texts = [item.value if isinstance(item, ast.Constant) else None for item in items]
    return " ".join(map(str, texts)) if all(isinstance(text, str) for text in texts) else ""
