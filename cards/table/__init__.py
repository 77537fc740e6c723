"""The one owner of a game in play. No widget is known here."""
