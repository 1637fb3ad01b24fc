from translation.conftest import _translated, copy, run  # noqa: F401
