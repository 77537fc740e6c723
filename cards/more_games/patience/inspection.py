"""What the code of an author's class refers to, found without running it."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cards.more_games.patience.declarations import DeclaredRule


class Reference(NamedTuple):
    """A name that a function uses: an "attribute", a "global" or an "import"."""

    kind: str
    name: str
    function: Any

    @property
    def value(self) -> Any:
        return self.function.__globals__.get(self.name) if self.kind == "global" else None


_KINDS = {
    "LOAD_ATTR": "attribute",
    "LOAD_METHOD": "attribute",
    "LOAD_GLOBAL": "global",
    "IMPORT_NAME": "import",
}


def methods_of(game: type) -> list[Any]:
    """The rules and other attributes that the author wrote, in this class and its bases."""
    values = (value for base in game.__mro__ for value in vars(base).values())
    return [value.function if isinstance(value, DeclaredRule) else value for value in values]


def references(functions: Iterable[Any], game: type = object) -> Iterator[Reference]:
    """The names used by some functions, and by the functions and `game` methods that they call."""
    todo, seen = [*functions], set[FunctionType]()
    while todo:
        found = todo.pop()
        function = inspect.unwrap(found) if isinstance(found, FunctionType | staticmethod) else None
        if not isinstance(function, FunctionType) or function in seen or _is_library(function):
            continue
        seen.add(function)
        for instruction in _instructions(function.__code__):
            if kind := _KINDS.get(instruction.opname):
                yield (reference := Reference(kind, instruction.argval, function))
                method = inspect.getattr_static(game, reference.name, None)
                todo.append(method if kind == "attribute" else reference.value)


def returns_nothing(function: Any) -> bool:
    """Whether a function can only return None, as when its `return` was forgotten."""
    for before, step in pairwise(dis.get_instructions(function)):
        is_none = before.opname == "LOAD_CONST" and before.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not is_none):
            return False
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return False
    return True


def _is_library(function: FunctionType) -> bool:
    package = str(function.__module__).partition(".")[0]
    return package == "cards" or (package in sys.stdlib_module_names and package != "builtins")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:  # comprehensions, lambdas and nested functions
        if isinstance(inner, CodeType):
            yield from _instructions(inner)
