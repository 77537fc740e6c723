"""Reads a cell's Python, and edits solutions out of it. The rest stays exactly as it was typed."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator

from cards.handouts.detection import Words, words_of

# A move in these calls and keywords is being played, or is part of the question. It stays, even if
# it is also the solution of some exercise.
_UNTOUCHED_CALLS = {"step", "step_all", "Page"}
_UNTOUCHED_KEYWORDS = {"barred", "title", "rule", "prompt", "clue", "goal", "marks"}


def parse(source: str) -> ast.Module | None:
    """Return the syntax tree, or None if the code is invalid. `%` and `!` lines are ignored."""
    for text in (source, re.sub(r"(?m)^([ \t]*)(\w+ *= *)?[%!].", r"\g<1>0#", source)):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return None


def imports(source: str) -> Iterator[str]:
    """Yield the top-level modules that the code imports, at any depth."""
    for node in _nodes(source):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [str(node.module)]
        elif isinstance(node, ast.Call) and _called_name(node) in ("__import__", "import_module"):
            names = [*filter(None, map(_literal, node.args[:1]))]
        yield from filter(None, (name.partition(".")[0] for name in names))


def strings(source: str) -> Iterator[str]:
    """Yield the string literals in the code."""
    for node in _nodes(source):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def calls(source: str, function: str) -> bool:
    """Whether the code calls a function or method of this name."""
    return any(_called_name(node) == function for node in _nodes(source))


def without_solutions(source: str, solutions: Collection[Words]) -> str:
    """Remove `solution=` from each `Exercise(...)`, and empty any other literal of a solution."""

    def cuts(node: ast.AST) -> Iterator[tuple[ast.expr | ast.keyword, str]]:
        if isinstance(node, ast.expr) and words_of(_literal(node)) in solutions:
            yield node, '""' if isinstance(node, ast.Constant) else "[]"
            return
        # A dict's keys and a subscript are names, not answers.
        keys = [*getattr(node, "keys", []), getattr(node, "slice", None)]
        for child in (
            ast.iter_child_nodes(node) if _called_name(node) not in _UNTOUCHED_CALLS else ()
        ):
            keyword = child.arg if isinstance(child, ast.keyword) else ""
            if keyword == "solution" and _called_name(node) == "Exercise":
                yield child, ""  # type: ignore[misc]
            elif not (
                keyword in _UNTOUCHED_KEYWORDS or child in keys or isinstance(child, ast.JoinedStr)
            ):
                yield from cuts(child)

    tree, text = parse(source), source.encode()
    found = sorted(cuts(tree) if tree else (), key=lambda cut: _span(source, cut[0]))
    for node, blank in reversed(found):  # from the end, so that earlier offsets stay true
        start, end = _span(source, node)
        before, after = text[:start], text[end:]
        text = before + blank.encode() + after if blank else _join_without_argument(before, after)
    return text.decode()


def with_show_me_off(source: str, games: Collection[str] = ()) -> str:
    """Add `show_me=False` to each `walkthrough(steps)` call that does not already set it.

    A call that sets no homework is left alone: one with a literal, such as `walkthrough("cisco")`,
    one with a variable among `games`, and one with a game's `ruling_pages`.
    Raises ValueError if the function is given another name, since its calls would be missed.
    """
    nodes, text = _nodes(source), source.encode()
    calls = [
        node for node in nodes if isinstance(node, ast.Call) and _called_name(node) == "walkthrough"
    ]
    for node in nodes:
        is_renamed = isinstance(node, ast.alias) and node.name == "walkthrough" and node.asname
        is_passed = getattr(node, "attr", "") == "walkthrough"
        if is_renamed or (is_passed and node not in [call.func for call in calls]):
            raise ValueError("gives `walkthrough` another name, so Show me cannot be turned off")
    for call in sorted(calls, key=lambda call: _span(source, call), reverse=True):
        given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        folds = sum(keyword.arg == "fold_after" for keyword in call.keywords)
        if len(given) == 1 + folds and not _is_library_lesson(given[0], games):
            start, end = _span(source, given[-1])
            close = _span(source, call)[1] - 1
            if end > close:  # a generator, whose brackets are the call's own
                text = b"%s(%s, show_me=False)%s" % (text[:start], text[start:end], text[end:])
            else:
                comma = b"" if re.search(rb"^[^#\n]*,", text[end:close], re.M) else b","
                text = b"%s%s show_me=False%s" % (text[:close], comma, text[close:])
    return text.decode()


def _is_library_lesson(argument: ast.AST, games: Collection[str]) -> bool:
    is_game = isinstance(argument, ast.Name) and argument.id in games
    return is_game or isinstance(argument, ast.Constant) or _called_name(argument) == "ruling_pages"


def _nodes(source: str) -> list[ast.AST]:
    return [*ast.walk(tree)] if (tree := parse(source)) else []


def _span(source: str, node: ast.expr | ast.keyword) -> tuple[int, int]:
    """Return a node's start and end in the source, in bytes, which is how `ast` counts columns."""
    lines = source.encode().splitlines(keepends=True)
    start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
    return start, len(b"".join(lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)


def _join_without_argument(before: bytes, after: bytes) -> bytes:
    """Join the code round a removed argument, dropping its comma, comment and any empty line."""
    if comma := re.match(rb"\s*,[ \t]*", after):
        after = after[comma.end() :]
    else:
        before = re.sub(rb",[ \t]*\Z", b"", before)
    after = re.sub(rb"\A[ \t]*#.*", b"", after)
    return (before.rstrip() if after.startswith(b"\n") else before) + after


def _called_name(node: ast.AST) -> str:
    """Return the name of the function that a node calls, or "" if it is not a call."""
    called = getattr(node, "func", None)
    return str(getattr(called, "attr", getattr(called, "id", "")))


def _literal(node: ast.expr) -> str:
    """Return the text of a string literal, or of a list of them joined by spaces; or else ""."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    texts = [item.value if isinstance(item, ast.Constant) else None for item in items]
    return " ".join(map(str, texts)) if all(isinstance(text, str) for text in texts) else ""
