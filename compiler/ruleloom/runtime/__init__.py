"""What generated code imports, and the machine that runs it."""
