from checking import command  # noqa: F401
