"""Starts Lookahead's page. See `python app.py --help`."""

import sys

from assistant.__main__ import main

if __name__ == "__main__":
    sys.exit(main(["page", *sys.argv[1:]]))
