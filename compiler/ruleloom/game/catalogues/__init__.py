"""A game's catalogues, and their checks."""
