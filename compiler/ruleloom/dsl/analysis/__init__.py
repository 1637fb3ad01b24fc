"""Checks names, types and secrecy, turning syntax trees into the checked model. Start at `passes.analyse`."""
