"""Builds the browser edition: `python -m web [DIR]`, or `make site`."""
