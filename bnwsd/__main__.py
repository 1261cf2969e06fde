"""`python -m bnwsd`."""

import sys

from bnwsd.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
