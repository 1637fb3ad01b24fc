"""Names, types and secrecy: from trees to a checked model."""
