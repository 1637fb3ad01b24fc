"""Checks of a translation's words."""
