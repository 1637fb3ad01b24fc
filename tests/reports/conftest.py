from checking import as_json, command, save, simulated  # noqa: F401
