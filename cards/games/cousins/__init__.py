"""Cisco's cousins, and recipes: what each adds to Cisco's rules."""
