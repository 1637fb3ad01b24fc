"""The kinds of file that hold logs: text, sheets and PGN."""
