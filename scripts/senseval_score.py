#!/usr/bin/env python
"""`bnwsd score` as a script, to stand where `scorer2` stood: ANSWERS KEY [SENSEMAP] [flags]."""

import sys

from bnwsd.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["score", *sys.argv[1:]]))
