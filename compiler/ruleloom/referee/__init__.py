"""Following a log through a game: the search, findings and verdicts."""
