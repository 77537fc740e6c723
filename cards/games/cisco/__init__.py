"""Cisco: one family's game for two packs."""
