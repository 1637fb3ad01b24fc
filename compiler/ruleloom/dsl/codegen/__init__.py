"""The checked model as Python and as JSON."""
