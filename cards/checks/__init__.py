"""`cards.check`: tests a game that a reader has written."""

Finding = tuple[str, str]  # the kind of a fault, and a sentence about it
