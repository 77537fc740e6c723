"""For each tip, a *claim*: a function that recognises an example of the tip, and words it.

A claim takes the visible position, a line of moves that follows the tip, and one that does not.
It returns None unless the two lines show that tip, and differ in nothing else.
"""

from typing import NamedTuple


class ExampleText(NamedTuple):
    """The fields of a `Tip` that describe its example to the reader."""

    question: str
    with_tip: str
    without_tip: str
    marks: tuple[str, ...] = ()
