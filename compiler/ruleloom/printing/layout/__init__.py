"""Fitting documents onto cards, pages and sheets."""
