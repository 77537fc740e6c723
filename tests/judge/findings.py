"""The judge's result for a sentence, and the table that matches each sentence to its check."""

import re
from dataclasses import dataclass, field


class FalseClaim(AssertionError):
    """A sentence is untrue, or cannot be read."""


def require(truth, complaint):
    if not truth:
        raise FalseClaim(complaint)


@dataclass
class Finding:
    """The result for a sentence in which nothing false was found."""

    kind: str = ""
    is_specific: bool = False
    verdict: str = ""
    unconfirmed: list[str] = field(default_factory=list)  # claims too large to search
    doubts: list[str] = field(default_factory=list)  # true, but a reader could be misled

    def doubt(self, truth, complaint):
        if truth:
            self.doubts.append(complaint)


class Phrases(dict):
    """Tests by name. Each is called with a case, and the groups of its pattern."""

    def says(self, pattern, *, plain=False):
        def add(test):
            self[test.__name__] = re.compile(pattern), test, plain
            return test

        return add

    def judge(self, words, case):
        """Test some words, and give their kind and whether it is specific."""
        for kind, (pattern, test, plain) in self.items():
            if found := pattern.fullmatch(words):
                test(case, *found.groups())
                return kind, not plain
        raise FalseClaim(f"cannot read {words!r}")
