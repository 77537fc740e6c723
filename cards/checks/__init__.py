"""`cards.check`: tests a game that a user has written."""

Finding = tuple[str, str]  # the kind of a fault, and a sentence about it
