"""The values of a copy of a game: reading them, and binding them for a table."""
