"""Spec files to trees with spans."""
