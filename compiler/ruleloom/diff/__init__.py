"""Comparing two versions of a game."""
