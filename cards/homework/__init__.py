"""Marking a class's homework, and ranking its players."""
