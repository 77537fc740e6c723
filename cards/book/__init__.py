"""The book's tables and drawings, made from seeds/ and from the rules, and its checks."""

from cards.book.course import answers, mark
from cards.book.cousins import cousins_map, cousins_table
from cards.book.odds import odds_plot, odds_table
from cards.book.provenance import comparison, facts, sources, timeline
from cards.book.readings import rotations, rule_book_odds, rule_book_page, ruling_pages
from cards.book.rule_pages import rules_sheet, rules_table
from cards.book.strategy import tip_pages, tips_table

__all__ = [
    "answers", "comparison", "cousins_map", "cousins_table", "facts", "mark", "odds_plot",
    "odds_table", "rotations", "rule_book_odds", "rule_book_page", "rules_sheet", "rules_table",
    "ruling_pages", "sources", "timeline", "tip_pages", "tips_table",
]  # fmt: skip
