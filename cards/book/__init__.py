"""The book's tables, drawings and pages, made from seeds/ and the rules; and its code marking.

Example:
    >>> cards.book.cousins_table().rows[1][0].text
    'Cisco'
"""

from cards.book.asking import questions
from cards.book.course import answers, mark
from cards.book.cousins import cousins_map, cousins_table
from cards.book.drawings import rotations, whole_round
from cards.book.odds import odds_plot, odds_table
from cards.book.provenance import comparison, evidence, facts, sources, timeline
from cards.book.rules import (
    rule_book_odds,
    rule_book_page,
    rule_book_plot,
    rules_sheet,
    rules_table,
)
from cards.book.rulings import ruling_odds, ruling_pages
from cards.book.strategy import tip_pages, tips_plot, tips_table

__all__ = [
    "answers", "comparison", "cousins_map", "cousins_table", "evidence", "facts", "mark",
    "odds_plot", "odds_table", "questions", "rotations", "rule_book_odds", "rule_book_page",
    "rule_book_plot", "rules_sheet", "rules_table", "ruling_odds", "ruling_pages", "sources",
    "timeline", "tip_pages", "tips_plot", "tips_table", "whole_round",
]  # fmt: skip
