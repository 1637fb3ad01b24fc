"""Parses spec files into trees whose nodes know their place in the source."""
