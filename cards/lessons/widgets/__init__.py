"""The widgets that show walk-throughs, practice and annotated games."""
