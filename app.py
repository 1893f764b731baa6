"""Starts Lookahead's page. See `python app.py --help`."""

from assistant.ui.server import main

if __name__ == "__main__":
    main()
