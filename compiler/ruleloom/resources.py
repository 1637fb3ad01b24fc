"""Where the data folders are: inside the installed package, or at the root of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "grammar").is_dir() else PACKAGE.parent.parent

GRAMMAR = _ROOT / "grammar"
SPECS = _ROOT / "specs"
TEMPLATES = _ROOT / "templates"
MESSAGES = PACKAGE / "i18n" / "messages"
