"""Playing a spec: one event at a time, at random, or every way at once."""
