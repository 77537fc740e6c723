"""The book's tables, drawings and pages, made from seeds/ and the rules; and its code marking.

Example:
    >>> cards.book.cousins_table().rows[1][0].text
    'Cisco'
"""

from cards.book.course import answers, mark
from cards.book.cousins import cousins_map, cousins_table
from cards.book.odds import odds_plot, odds_table
from cards.book.provenance import comparison, facts, sources, timeline
from cards.book.rules import (
    rotations,
    rule_book_odds,
    rule_book_page,
    rules_sheet,
    rules_table,
    ruling_pages,
)
from cards.book.strategy import tip_pages, tips_table

__all__ = [
    "answers", "comparison", "cousins_map", "cousins_table", "facts", "mark", "odds_plot",
    "odds_table", "rotations", "rule_book_odds", "rule_book_page", "rules_sheet", "rules_table",
    "ruling_pages", "sources", "timeline", "tip_pages", "tips_table",
]  # fmt: skip
