"""A typed-in score sheet as a log: `cells` finds the order of play, `spelling` the events, and `doubts` the gaps."""
