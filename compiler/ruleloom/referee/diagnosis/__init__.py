"""Looking for an innocent explanation of a faulty log."""
