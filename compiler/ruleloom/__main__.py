import sys

from ruleloom.cli import start

sys.exit(start())
