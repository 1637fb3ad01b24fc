"""Finding a way to fill in a log's unwritten steps that makes every event legal."""
