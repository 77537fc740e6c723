"""Criss Cross: pairs from a grid that keeps closing up."""
