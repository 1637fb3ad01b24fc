import sys

from ruleloom.cli import main

sys.exit(main())
